package dev.weir.container.listed;

import dev.weir.RateLimit;
import dev.weir.internal.cdi.Limits;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** An application that lists its classes and answers every exception with 500. */
@ApplicationPath("/")
public class ListedApi extends Application {
  @Override
  public Set<Class<?>> getClasses() {
    return Set.of(Orders.class, CatchAll.class);
  }

  @Path("orders")
  @RequestScoped
  public static class Orders {
    @Inject Stock stock;
    @Inject Quotes quotes;
    @Inject Limits limits;

    /** The same policy as one of the other application. */
    @GET
    @RateLimit(name = "answers", value = "5/min", key = "header:X-Key")
    public String list() {
      return "ok";
    }

    @GET
    @Path("ip")
    @RateLimit(value = "2/min", key = "ip")
    public String ip() {
      return "ok";
    }

    @GET
    @Path("ejb")
    public String ejb() {
      return stock.count();
    }

    @GET
    @Path("bean")
    public String bean() {
      return quotes.now();
    }

    @GET
    @Path("stage")
    public CompletionStage<String> stage() {
      return quotes.later().thenApply(String::strip);
    }

    @GET
    @Path("within-stage")
    public CompletionStage<String> withinStage() {
      return CompletableFuture.completedFuture(quotes).thenApply(Quotes::now);
    }

    @GET
    @Path("failed-stage")
    public CompletionStage<String> failedStage() {
      return CompletableFuture.completedFuture("x").thenApply(x -> x.substring(2));
    }

    @GET
    @Path("by-path")
    public String byPath() {
      return "ok";
    }

    @GET
    @Path("joined")
    public String joined() {
      return quotes.later().toCompletableFuture().join();
    }

    @GET
    @Path("cluster")
    public String cluster() {
      return limits.node().configuration().settings().cluster().name();
    }
  }

  @ApplicationScoped
  @RateLimit(value = "1/min", key = "header:X-Key")
  public static class Quotes {
    public String now() {
      return "ok";
    }

    public CompletionStage<String> later() {
      return CompletableFuture.completedFuture("ok");
    }
  }

  public static class CatchAll implements ExceptionMapper<Throwable> {
    @Override
    public Response toResponse(Throwable failure) {
      return Response.serverError().entity("Caught " + failure).build();
    }
  }
}
