package dev.weir.demo;

import static java.lang.System.out;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.weir.harness.Caller;
import dev.weir.harness.Product;
import dev.weir.harness.Server;
import dev.weir.harness.Shop;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs the sample shop on two Payara Micro nodes, sends it traffic and opens the dashboard. */
public final class Demo {
  private static final Duration REPORT_EVERY = Duration.ofSeconds(10);

  private final Shop shop = new Shop();
  private final Path project;
  private final Path scratch;

  private Demo(Path project) {
    this.project = project;
    scratch = project.resolve("demo").resolve("target");
  }

  /**
   * Runs until Ctrl-C, or until traffic has flowed for the system property {@code seconds}.
   *
   * @param arguments the root of the built project
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    String seconds = System.getProperty("seconds", "999999999");
    if (!seconds.matches("\\d{1,9}")) {
      throw new IllegalArgumentException("-Dseconds needs a whole number, not '" + seconds + "'");
    }
    new Demo(Path.of(arguments[0]).toRealPath()).run(Duration.ofSeconds(Long.parseLong(seconds)));
  }

  private void run(Duration length) throws IOException, InterruptedException {
    out.println("\nStarting two Payara Micro nodes...");
    var booting = supplyAsync(this::boot);
    try (Server one = boot();
        Server two = booting.join()) {
      List<URI> nodes = List.of(deploy(one, 1), deploy(two, 2));
      showOneLimit(nodes);
      try (var traffic = new Traffic(shop, nodes);
          var dashboard = new Dashboard(project, shop.clusterPort())) {
        printCommands(nodes);
        traffic.start();
        dashboard.open();
        for (var left = length; left.toSeconds() > 0; left = left.minus(REPORT_EVERY)) {
          Thread.sleep(Math.min(left.toMillis(), REPORT_EVERY.toMillis()));
          out.println(traffic.report());
        }
      }
    }
    out.println("Both nodes have stopped.");
  }

  private Server boot() {
    var options = new ArrayList<>(shop.jvmOptions());
    // The shop itself masks these keys, since people type passwords into the wrong field.
    options.add("-Dratelimit.policy.login-user.show-keys=true");
    return Server.start(Product.PAYARA6, scratch.resolve("servers"), options);
  }

  private URI deploy(Server server, int number) {
    out.printf("Deploying the shop on node %d (log: %s)...%n", number, server.logFile());
    return server.deploy(project.resolve("sample-war/target/shop.war"));
  }

  private static void showOneLimit(List<URI> nodes) {
    out.println("\nThe catalogue allows 60 calls a minute. One caller makes 100, node by node:");
    Caller caller = Caller.at("198.51.100.60");
    int[] passed = new int[nodes.size()];
    for (int call = 0; call < 100; call++) {
      int node = call % nodes.size();
      var answer = caller.get(nodes.get(node).resolve("api/catalogue")).join();
      passed[node] += answer.statusCode() == 200 ? 1 : 0;
      if (call < 4 || (call >= 58 && call < 62)) {
        out.printf(
            "  call %2d  node %d  %d  RateLimit: %s%n",
            call + 1,
            node + 1,
            answer.statusCode(),
            answer.headers().firstValue("RateLimit").orElse("none"));
      }
    }
    out.printf(
        "Node 1 passed %d and node 2 passed %d: %d in all.%n",
        passed[0], passed[1], passed[0] + passed[1]);
  }

  private void printCommands(List<URI> nodes) throws IOException {
    Path token = scratch.resolve("token.txt");
    String authorization =
        shop.customer("you", "your-company", "free").headers().get("Authorization");
    Files.writeString(token, "Authorization: " + authorization + "\n");
    out.printf(
        """

        Try these in another terminal. Ctrl-C here stops everything.
          One allowance on both nodes:
            curl -i %1$sapi/catalogue/kayak
            curl -i %2$sapi/catalogue/kayak
          The sixth wrong password gets a 429 (the right one is "open sesame"):
            curl -i %1$sapi/login -H "Content-Type: application/json" -d "{\\"username\\":\\"you\\",\\"password\\":\\"guess\\"}"
          A search costs 5 of the free plan's 60:
            curl -i "%2$sapi/search?q=rope" -H "@%3$s"

        """,
        nodes.get(0), nodes.get(1), token);
  }
}
