package dev.weir.container.app;

import dev.weir.RateLimit;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.Stateless;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;

/** A resource that is an EJB. */
@Stateless
@Path("ejb")
@RateLimit(value = "2/min", key = Api.KEY)
public class EjbResource {
  @GET
  public String get() {
    return "ok";
  }

  @GET
  @Path("asynchronous")
  @Asynchronous
  @RateLimit(value = "2/min", key = "global")
  public void later(@Suspended AsyncResponse answer) {
    answer.resume("ok");
  }
}
