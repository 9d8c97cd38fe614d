package dev.weir.container.broken;

import dev.weir.RateLimit;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Application;

/** An application with one of each fault. */
@ApplicationPath("api")
public class BrokenApi extends Application {
  @Path("orders")
  public static class Orders {
    @GET
    @RateLimit("often")
    public String list() {
      return "ok";
    }

    @POST
    @RateLimit(value = "1/s", key = "bean:nobody")
    public void add() {}

    @Path("{id}")
    @RateLimit(value = "1/s", key = "arg:0")
    public Object one(@PathParam("id") String id) {
      return id;
    }
  }

  @ApplicationScoped
  public static class Service {
    public void run() {
      hidden();
    }

    @RateLimit("1/s")
    private void hidden() {}
  }

  public static class NoBean {
    @RateLimit("1/s")
    public void run() {}
  }
}
