package dev.weir.container.app;

import dev.weir.RateLimit;
import dev.weir.RateLimitExceededException;
import dev.weir.RateLimiter;
import dev.weir.internal.cdi.Limits;
import dev.weir.internal.engine.Outcome;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Resources whose limits are in the beans that they call. */
@Path("beans")
@RequestScoped
public class Beans {
  @Inject Services services;
  @Inject Services.Basket basket;
  @Inject Background background;
  @Inject Supplier supplier;
  @Inject Ticker ticker;
  @Inject RateLimiter limiter;
  @Inject Limits limits;

  @GET
  @Path("loop/{turns}")
  @RateLimit(name = "looping", value = "10/min", key = Api.KEY)
  public String loop(@PathParam("turns") int turns) {
    for (int i = 0; i < turns; i++) {
      services.call();
    }
    return "ok";
  }

  @GET
  @Path("caught")
  public String caught() {
    try {
      services.call();
      return "called";
    } catch (RateLimitExceededException e) {
      return "caught";
    }
  }

  @GET
  @Path("argument")
  public void argument(@QueryParam("id") String id) {
    services.callFor(id);
  }

  @GET
  @Path("check/{password}")
  public Response check(@HeaderParam("X-Key") String name, @PathParam("password") String password) {
    return Response.status(services.check(name, password) ? 200 : 401).build();
  }

  @GET
  @Path("work")
  public CompletionStage<String> work(@HeaderParam("X-Key") String key) {
    return services.work(key);
  }

  /** The milliseconds from before the first call until the last of 40 ran. */
  @GET
  @Path("paced")
  public String paced(@HeaderParam("X-Key") String key) {
    long start = System.nanoTime();
    var calls = IntStream.range(0, 40).mapToObj(i -> services.paced(key)).toList();
    long last =
        calls.stream().mapToLong(call -> call.toCompletableFuture().join()).max().orElseThrow();
    return Long.toString(TimeUnit.NANOSECONDS.toMillis(last - start));
  }

  @GET
  @Path("hourly")
  public String hourly(@HeaderParam("X-Key") String key) {
    return services.hourly(key).getNow("waiting");
  }

  @GET
  @Path("session")
  public void session() {
    basket.add();
  }

  @GET
  @Path("acquire")
  public void acquire(@HeaderParam("X-Key") String key) {
    limiter.acquire("service", key).close();
  }

  @GET
  @Path("reset")
  public void reset(@HeaderParam("X-Key") String key) {
    limiter.reset("service", key);
  }

  @GET
  @Path("startup")
  public String startup() {
    return Integer.toString(background.admittedAtStartup());
  }

  @GET
  @Path("supplier")
  public void supplier() {
    supplier.ask();
  }

  @GET
  @Path("set-timers")
  public void setTimers() {
    ticker.setTimers();
  }

  @GET
  @Path("ticks")
  public String ticks() {
    return Ticker.TICKS.toString();
  }

  @GET
  @Path("refused/{policy}")
  public String refused(@PathParam("policy") String policy) {
    return Long.toString(limits.node().engine().totals(policy).count(Outcome.LIMITED));
  }

  @GET
  @Path("would-refuse/{policy}")
  public String wouldRefuse(@PathParam("policy") String policy) {
    return Long.toString(limits.node().engine().totals(policy).wouldRefuse());
  }

  @GET
  @Path("policies")
  public String policies() {
    return String.join(" ", limits.node().configuration().policies().keySet());
  }

  @GET
  @Path("cluster")
  public String cluster() {
    return limits.node().configuration().settings().cluster().name();
  }

  /** From a thread that the container does not know. */
  @GET
  @Path("paced-elsewhere")
  public String pacedElsewhere(@HeaderParam("X-Key") String key) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return CompletableFuture.supplyAsync(
            () -> {
              Thread.currentThread().setContextClassLoader(loader);
              return services.slow(key).thenCombine(services.slow(key), (first, second) -> second);
            },
            task -> new Thread(task).start())
        .thenCompose(stage -> stage)
        .join();
  }

  /** A servlet has no limit of its own, but the beans that it calls see its request. */
  @WebServlet("/page")
  public static class Page extends HttpServlet {
    @Inject transient Beans beans;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      response.getWriter().print(beans.caught());
    }
  }
}
