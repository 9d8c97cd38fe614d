package dev.weir.container.app;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** An application that leaves the finding of its classes to the server. */
@ApplicationPath("api")
public class Api extends Application {
  /** The key of most limits here, so that each test has allowances of its own. */
  public static final String KEY = "header:X-Key";
}
