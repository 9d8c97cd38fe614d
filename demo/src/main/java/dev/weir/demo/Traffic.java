package dev.weir.demo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.harness.Caller;
import dev.weir.harness.Shop;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A day at the shop: steady customers, whom nothing troubles, a scraper and a password guesser. */
final class Traffic implements AutoCloseable {
  private static final List<String> USERS = List.of("admin", "Admin", "root", "alice", "ALICE");

  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
  private final Group customers = new Group("customers");
  private final Group scraper = new Group("scraper");
  private final Group guesser = new Group("password guesser");
  private final Shop shop;
  private final List<URI> nodes;

  Traffic(Shop shop, List<URI> nodes) {
    this.shop = shop;
    this.nodes = nodes;
  }

  void start() {
    for (int visitor = 0; visitor < 8; visitor++) {
      Caller caller = Caller.at("192.0.2." + (11 + 7 * visitor));
      customers.every(1500 + 500 * visitor, get(caller, "api/catalogue"));
    }
    customers.every(250, get(shop.customer("maria", "acme", "pro"), "api/orders"));
    customers.every(900, get(shop.customer("chen", "acme", "pro"), "api/search?q=kayak"));
    customers.every(1300, get(shop.customer("omar", "globex", "free"), "api/orders"));
    customers.every(8000, get(shop.customer("ingrid", "initech", "free"), "api/search?q=map"));
    customers.every(200, get(Caller.at("198.51.100.20"), "api/stock/kayak"));
    customers.every(
        4000, node -> Shop.logIn(node, Caller.at("192.0.2.11"), "maria", "open sesame"));

    Caller harvester = Caller.at("203.0.113.66");
    scraper.inWaves(25, get(harvester, "api/catalogue/canoe"));
    Caller intruder = Caller.at("203.0.113.13");
    guesser.every(200, node -> Shop.logIn(node, intruder, any(USERS), "123456"));
  }

  /** The totals so far, in one line. */
  String report() {
    return Stream.of(customers, scraper, guesser)
        .map(Group::toString)
        .collect(Collectors.joining("  |  "));
  }

  @Override
  public void close() {
    clock.shutdownNow();
  }

  private static Request get(Caller caller, String path) {
    return node -> caller.get(node.resolve(path));
  }

  private static <T> T any(List<T> choices) {
    return choices.get(ThreadLocalRandom.current().nextInt(choices.size()));
  }

  private interface Request extends Function<URI, CompletableFuture<HttpResponse<String>>> {}

  private interface Pause {
    double millis();
  }

  /** Callers who are reported together. Each waits for an answer before their next call. */
  private final class Group {
    private final String name;
    private final LongAdder served = new LongAdder();
    private final LongAdder refused = new LongAdder();
    private final LongAdder failed = new LongAdder();

    Group(String name) {
      this.name = name;
    }

    void every(int millis, Request request) {
      repeat(() -> millis * ThreadLocalRandom.current().nextDouble(0.7, 1.3), request);
    }

    /** Swells to one call every {@code millis} and ebbs to a tenth of that, every 45 seconds. */
    void inWaves(int millis, Request request) {
      repeat(
          () -> millis / (0.55 + 0.45 * Math.sin(2 * Math.PI * System.nanoTime() / 45e9)), request);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Fails only after close(), which ends the loop.
    private void repeat(Pause pause, Request request) {
      clock.schedule(
          () ->
              request
                  .apply(any(nodes))
                  .handle((answer, failure) -> failure == null ? answer.statusCode() : 500)
                  .thenAccept(this::count)
                  .thenRun(() -> repeat(pause, request)),
          (long) pause.millis(),
          MILLISECONDS);
    }

    private void count(int status) {
      (status == 429 ? refused : status >= 500 ? failed : served).increment();
    }

    @Override
    public String toString() {
      String failures = failed.sum() == 0 ? "" : ", " + failed + " failed";
      return name + ": " + served + " served, " + refused + " refused" + failures;
    }
  }
}
