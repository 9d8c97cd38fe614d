package dev.weir.container.app;

import dev.weir.Algorithm;
import dev.weir.RateLimit;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.OPTIONS;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import java.io.IOException;

/** One allowance for every kind of answer. Not a CDI bean on Payara. */
@Path("answers")
@RateLimit(name = "answers", value = "5/min", key = Api.KEY)
public class Answers {
  @GET
  @Path("ok")
  public String ok() {
    return "ok";
  }

  @GET
  @Path("empty")
  public void empty() {}

  @GET
  @Path("missing")
  public String missing() {
    throw new NotFoundException();
  }

  @GET
  @Path("unmapped")
  public String unmapped() {
    throw new IllegalStateException("Thrown on purpose");
  }

  @GET
  @Path("direct")
  public void direct(@Context HttpServletResponse response) throws IOException {
    response.getOutputStream().print("direct");
    response.flushBuffer();
  }

  @GET
  @Path("items/{id}")
  public String item(@PathParam("id") int id) {
    return "item " + id;
  }

  @POST
  @Path("body")
  public String body(String text) {
    return text;
  }

  @OPTIONS
  @Path("own-preflight")
  public void preflight() {}

  @OPTIONS
  @Path("work")
  @RateLimit(value = "1/min", key = Api.KEY)
  public String work() {
    return "work";
  }

  @GET
  @Path("replaced")
  @RateLimit(value = "7/min", key = Api.KEY)
  public String replaced() {
    return "ok";
  }

  @GET
  @Path("sub-second")
  @RateLimit(name = "sub-second", value = "3/400ms", key = Api.KEY)
  public String subSecond() {
    return "ok";
  }

  @GET
  @Path("daily")
  @RateLimit(value = "1/day", algorithm = Algorithm.FIXED_WINDOW, key = Api.KEY)
  public String daily() {
    return "ok";
  }

  @GET
  @Path("brief")
  @RateLimit(value = "1/2s", algorithm = Algorithm.FIXED_WINDOW, key = Api.KEY)
  public String brief() {
    return "ok";
  }
}
