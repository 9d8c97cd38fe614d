package dev.weir.container.microprofile;

import dev.weir.RateLimit;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;

/** The application of {@link NoClusterIT}. It has no bean, and is watched all the same. */
@ApplicationPath("api")
public class Stranded extends Application {
  @Path("payments")
  public static class Payments {
    @POST
    @RateLimit(name = "pay", value = "5/min")
    public String pay() {
      return "paid";
    }
  }
}
