package dev.weir.container.microprofile;

import dev.weir.RateLimit;
import dev.weir.RateLimitEvent;
import dev.weir.client.Backoff;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.rest.client.RestClientBuilder;
import org.eclipse.microprofile.rest.client.annotation.ClientHeaderParam;
import org.eclipse.microprofile.rest.client.annotation.RegisterProvider;

/** The application that {@link MicroProfileIT} watches. */
@ApplicationPath("api")
public class Observed extends Application {
  @Path("orders")
  @Produces("text/plain")
  @RequestScoped
  public static class Orders {
    @GET
    @RateLimit(name = "list", value = "2/h", key = "header:X-API-Key")
    public String list() {
      return "list";
    }

    @POST
    public String place() {
      return "placed";
    }

    @DELETE
    @RateLimit(name = "trial")
    public String cancel() {
      return "cancelled";
    }

    @GET
    @Path("{id: \\d+}")
    @RateLimit(name = "one")
    public String one(@PathParam("id") String id) {
      return "one";
    }

    @GET
    @Path("{id}/pdf")
    public String pdf(@PathParam("id") String id) {
      return "pdf";
    }

    @GET
    @Path("described")
    @RateLimit("9/s")
    @APIResponse(responseCode = "429", description = "Slow down")
    public String described() {
      return "described";
    }
  }

  /** Reaches for JNDI from the request scope, as an observer that writes to a database would. */
  @RequestScoped
  public static class Audit {
    @Inject Journal journal;

    @SuppressWarnings("BanJNDI") // The name is a constant of the platform.
    void record(@Observes RateLimitEvent event) throws NamingException {
      if (event.policy().equals("one")) {
        journal.waitToBeRead();
        String module = InitialContext.doLookup("java:module/ModuleName");
        journal.add(module + " " + event.type() + " " + event.key());
        throw new IllegalStateException("The audit fails on purpose");
      }
    }

    void alert(@ObservesAsync RateLimitEvent event) {
      if (event.policy().equals("one")) {
        journal.add("async " + event.key());
      }
    }
  }

  @Path("journal")
  @RequestScoped
  public static class JournalPage {
    @Inject Journal journal;

    @GET
    @Produces("text/plain")
    public String read() {
      return journal.read();
    }
  }

  @ApplicationScoped
  public static class Journal {
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> wasRead = new CompletableFuture<>();

    String read() {
      wasRead.complete(true);
      return String.join("\n", lines);
    }

    void waitToBeRead() {
      wasRead.join();
    }

    void add(String line) {
      lines.add(line);
    }
  }

  @RegisterProvider(Backoff.class)
  public interface Supplier extends AutoCloseable {
    @POST
    @Consumes("text/plain")
    @Produces("text/plain")
    @ClientHeaderParam(name = "X-Shop", value = "weir")
    String order(String item);

    @POST
    @Consumes("text/plain")
    @Produces("text/plain")
    @ClientHeaderParam(name = "X-Shop", value = "weir")
    CompletionStage<String> orderLater(String item);
  }

  /** Calls the grudging resource with each kind of client that the server has. */
  @Path("calls")
  @RequestScoped
  public static class Caller {
    @GET
    @Produces("text/plain")
    public String call(@Context UriInfo uri) throws Exception {
      try (Client client = ClientBuilder.newClient().register(Backoff.class);
          Supplier supplier =
              RestClientBuilder.newBuilder()
                  .baseUri(uri.getBaseUri().resolve("grudging"))
                  .build(Supplier.class)) {
        return String.join(
            "\n",
            client
                .target(uri.getBaseUri())
                .path("grudging")
                .request()
                .header("X-Shop", "weir")
                .post(Entity.text("tea"), String.class),
            supplier.order("milk"),
            supplier.orderLater("jam").toCompletableFuture().get());
      }
    }
  }

  /** Refuses every other call. */
  @Path("grudging")
  @ApplicationScoped
  public static class Grudging {
    private final AtomicInteger calls = new AtomicInteger();

    @POST
    @Produces("text/plain")
    public Response order(@HeaderParam("X-Shop") List<String> shop, String item) {
      int call = calls.incrementAndGet();
      return call % 2 == 1
          ? Response.status(429).header("Retry-After", 0).entity("later").build()
          : Response.ok(call + " " + shop + " " + item).build();
    }
  }
}
