package dev.weir.container.microprofile;

import dev.weir.RateLimit;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;

/** The application of {@link NoClusterIT}. */
@ApplicationPath("api")
public class Stranded extends Application {
  @Path("payments")
  @RequestScoped
  public static class Payments {
    @POST
    @RateLimit(name = "pay", value = "5/min")
    public String pay() {
      return "paid";
    }
  }
}
