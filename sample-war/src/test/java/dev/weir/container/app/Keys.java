package dev.weir.container.app;

import dev.weir.Call;
import dev.weir.KeyResolver;
import dev.weir.RateLimit;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;

/** The kinds of key that only a real request has. */
@Path("keys")
@RequestScoped
public class Keys {
  @Inject Lookup lookup;

  public static class Credentials {
    public String name;
    public String password;
  }

  @GET
  @Path("ip")
  @RateLimit(value = "2/min", key = "ip")
  public String ip() {
    return "ok";
  }

  @GET
  @Path("caller")
  @RateLimit("2/min")
  public String caller() {
    return "ok";
  }

  @GET
  @Path("header")
  @RateLimit(value = "2/min", key = Api.KEY)
  public String header() {
    return "ok";
  }

  @GET
  @Path("query")
  @RateLimit(value = "2/min", key = "query:id")
  public String query() {
    return "ok";
  }

  @GET
  @Path("path/{id}")
  @RateLimit(value = "2/min", key = "path:id")
  public String path() {
    return "ok";
  }

  @GET
  @Path("claim")
  @RateLimit(value = "2/min", key = "claim:tenant")
  public String claim() {
    return "ok";
  }

  @GET
  @Path("bean")
  @RateLimit(value = "2/min", key = "bean:tenant")
  public String bean() {
    return "ok";
  }

  @GET
  @Path("required")
  @RateLimit(name = "required", value = "2/min", key = Api.KEY)
  public String required() {
    return "ok";
  }

  @GET
  @Path("optional")
  @RateLimit(name = "optional", value = "2/min", key = Api.KEY)
  public String optional() {
    return "ok";
  }

  @GET
  @Path("plan")
  @RateLimit(name = "plan", value = "2/min")
  public String plan() {
    return "ok";
  }

  @GET
  @Path("guarded")
  @RateLimit(name = "guesses", value = "5/min", key = "ip")
  public String guarded() {
    return "ok";
  }

  @POST
  @Path("login")
  @Consumes(MediaType.APPLICATION_JSON)
  @RateLimit(name = "failures", value = "5/min", key = "arg:0.name")
  @RateLimit(name = "attempts", value = "20/min", key = Api.KEY)
  public Response login(Credentials credentials) {
    return Response.status("right".equals(credentials.password) ? 200 : 401).build();
  }

  @Path("injected")
  public Lookup injected() {
    return lookup;
  }

  @Path("made-by-hand")
  public Lookup madeByHand() {
    return new Lookup();
  }

  @ApplicationScoped
  public static class Lookup {
    @GET
    @RateLimit(value = "1/min", key = "arg:0")
    public String find(@QueryParam("id") String id) {
      return "ok";
    }
  }

  @Named("tenant")
  @ApplicationScoped
  public static class Tenant implements KeyResolver {
    @Override
    public Optional<String> resolve(Call call) {
      return Optional.of(call.header("X-Key").orElseThrow());
    }
  }
}
