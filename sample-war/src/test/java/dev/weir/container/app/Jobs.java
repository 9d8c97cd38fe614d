package dev.weir.container.app;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Work that goes on until a test ends it. Each is known by the key of the call that began it. */
@Path("jobs")
@ApplicationScoped
public class Jobs {
  private final Map<String, CompletableFuture<String>> running = new ConcurrentHashMap<>();

  public CompletableFuture<String> begin(String key) {
    var job = new CompletableFuture<String>();
    running.put(key, job);
    return job;
  }

  @GET
  public String isRunning(@HeaderParam("X-Key") String key) {
    return String.valueOf(running.containsKey(key));
  }

  @GET
  @Path("finish")
  public void finish(@HeaderParam("X-Key") String key) {
    running.remove(key).complete("done");
  }

  @GET
  @Path("fail")
  public void fail(@HeaderParam("X-Key") String key) {
    running.remove(key).completeExceptionally(new IllegalStateException("Failed on purpose"));
  }
}
