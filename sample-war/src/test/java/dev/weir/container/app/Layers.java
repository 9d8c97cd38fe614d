package dev.weir.container.app;

import dev.weir.RateLimit;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Several policies on one call. */
@Path("layers")
@RequestScoped
public class Layers {
  @GET
  @Path("group/route")
  @RateLimit(name = "route", value = "4/min", key = Api.KEY)
  public String route() {
    return "ok";
  }

  @GET
  @Path("group/other")
  public String other() {
    return "ok";
  }

  @GET
  @Path("group/named")
  @RateLimit(name = "group")
  public String named() {
    return "ok";
  }

  @GET
  @Path("group/dear")
  @RateLimit(name = "group", cost = 5)
  public String dear() {
    return "ok";
  }

  @GET
  @Path("group/personal")
  @RateLimit(value = "2/min", key = "user")
  public String personal() {
    return "ok";
  }

  @GET
  @Path("two")
  @RateLimit(name = "minute", value = "1/min", key = Api.KEY)
  @RateLimit(name = "hour", value = "1/h", key = Api.KEY)
  public String two() {
    return "ok";
  }

  @GET
  @Path("small-first")
  @RateLimit(value = "5/min", key = Api.KEY)
  @RateLimit(name = "large", value = "50/min", key = Api.KEY)
  public String smallFirst() {
    return "ok";
  }

  @GET
  @Path("large-first")
  @RateLimit(name = "large")
  @RateLimit(value = "5/min", key = Api.KEY)
  public String largeFirst() {
    return "ok";
  }

  @GET
  @Path("large")
  @RateLimit(name = "large")
  public String large() {
    return "ok";
  }

  @GET
  @Path("shadowed")
  @RateLimit(name = "trial", value = "2/min", key = Api.KEY)
  @RateLimit(name = "real", value = "5/min", key = Api.KEY)
  public String shadowed() {
    return "ok";
  }

  @GET
  @Path("live")
  @RateLimit(name = "live", key = Api.KEY)
  public String live() {
    return "ok";
  }

  @GET
  @Path("dialled")
  @RateLimit(name = "dialled", key = Api.KEY)
  public String dialled() {
    return "ok";
  }

  @POST
  @Path("dialled")
  public void dial(String rate) {
    Dial.VALUES.put(Dial.RATE, rate);
  }

  @GET
  @Path("overridden")
  @RateLimit(name = "login-burst", value = "100/min", key = Api.KEY)
  public String overridden() {
    return "ok";
  }
}
