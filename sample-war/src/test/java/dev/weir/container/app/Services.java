package dev.weir.container.app;

import dev.weir.Algorithm;
import dev.weir.RateLimit;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.context.SessionScoped;
import jakarta.inject.Inject;
import java.io.Serializable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Limited beans below the resources. */
@ApplicationScoped
public class Services {
  @Inject Jobs jobs;
  @Inject Scratch scratch;

  @RateLimit(name = "service", value = "3/min", key = Api.KEY)
  public void call() {}

  @RateLimit(value = "1/min", key = "arg:0")
  public void callFor(String id) {}

  @RateLimit(name = "check", value = "2/min", key = "arg:0")
  public boolean check(String name, String password) {
    return password.equals("right");
  }

  @RateLimit(concurrency = 1, key = Api.KEY)
  public CompletionStage<String> work(String key) {
    return jobs.begin(key);
  }

  /** Tells when it ran. */
  @RateLimit(value = "50/s", algorithm = Algorithm.LEAKY_BUCKET, key = "arg:0")
  public CompletionStage<Long> paced(String id) {
    return CompletableFuture.completedFuture(scratch.now());
  }

  @RateLimit(value = "1/h", algorithm = Algorithm.LEAKY_BUCKET, maxWait = "2h", key = "arg:0")
  public CompletableFuture<String> hourly(String id) {
    return CompletableFuture.completedFuture("ran");
  }

  @RateLimit(value = "3/s", algorithm = Algorithm.LEAKY_BUCKET, key = "arg:0")
  public CompletionStage<String> slow(String id) {
    return CompletableFuture.completedFuture("ran");
  }

  @RequestScoped
  public static class Scratch {
    public long now() {
      return System.nanoTime();
    }
  }

  /** A bean that may be passivated needs an interceptor that can be. */
  @SessionScoped
  @RateLimit(value = "1/min", key = Api.KEY)
  public static class Basket implements Serializable {
    private static final long serialVersionUID = 1;

    public void add() {}
  }
}
