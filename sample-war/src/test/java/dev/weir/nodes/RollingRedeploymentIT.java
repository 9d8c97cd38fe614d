package dev.weir.nodes;

import static dev.weir.nodes.Calls.inParallel;
import static dev.weir.nodes.Calls.statuses;
import static dev.weir.nodes.Nodes.SERVERS;
import static dev.weir.nodes.Nodes.api;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Caller;
import dev.weir.harness.Server;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RollingRedeploymentIT {
  /** Enough keys that each node owns some. */
  private static final List<Caller> CALLERS =
      IntStream.range(100, 120).mapToObj(host -> Caller.at("192.0.2." + host)).toList();

  private long callsEach;

  @Test
  void redeployingEachNodeInTurnUnderLoadGivesNoErrorAndResetsNoCounter() throws Exception {
    Caller spent = Caller.at("192.0.2.99");
    inParallel(50, call -> spent.get(api(call, "probes/sliding-window")));

    for (int node = 0; node < SERVERS.size(); node++) {
      Server server = SERVERS.get(node);
      // As behind a load balancer, calls go to the node that is not being replaced.
      int other = node + 1;
      callAndExpectTheExactRemainder(other);
      var redeployment =
          CompletableFuture.runAsync(
              () -> {
                server.undeploy("shop.war");
                server.deploy(Nodes.WAR);
              });
      try {
        while (!redeployment.isDone() && callsEach < 450L * other) {
          callAndExpectTheExactRemainder(other);
          assertThat(spent.get(api(other, "probes/sliding-window")).join().statusCode())
              .isEqualTo(429);
          Thread.sleep(50); // Paces the load, to leave the redeployment some CPU.
        }
      } finally {
        redeployment.join();
      }
      callAndExpectTheExactRemainder(node);
    }
  }

  private void callAndExpectTheExactRemainder(int node) {
    var answers = inParallel(CALLERS.size(), n -> CALLERS.get(n).get(api(node, "probes/thousand")));
    callsEach++;

    assertThat(statuses(answers)).containsOnlyKeys(200);
    assertThat(answers)
        .extracting(answer -> answer.headers().firstValueAsLong("X-RateLimit-Remaining").orElse(-1))
        .containsOnly(1000 - callsEach);
  }
}
