package dev.weir.nodes;

import static dev.weir.nodes.Calls.oneByOne;
import static dev.weir.nodes.Calls.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.harness.Caller;
import dev.weir.internal.monitor.KeyRef;
import dev.weir.internal.monitor.Monitor;
import dev.weir.internal.store.Directive;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;

/** What the dashboard does to a key, as callers of both servers see it. */
class BlockIT {
  private static final String ADDRESS = "198.51.100.77";

  /** Slow enough that waiting can never spend the catalogue's 60 calls a minute. */
  private final ConditionFactory eventually =
      await()
          .pollInterval(Duration.ofSeconds(3))
          .pollDelay(Duration.ofSeconds(1))
          .atMost(Duration.ofMinutes(1));

  @Test
  void aBlockGives429OnEveryServerAndUnblockEndsIt() {
    assertThat(callEachServer(ADDRESS)).isEqualTo(Map.of(200, 2L));
    String members =
        "127.0.0.1:" + Nodes.SHOP.clusterPort() + ",127.0.0.1:" + (Nodes.SHOP.clusterPort() + 1);
    try (Monitor monitor = Monitor.connect("shop", members, Optional.empty())) {
      eventually.until(
          () ->
              monitor.poll().nodes().stream()
                  .flatMap(node -> node.frames().stream())
                  .flatMap(frame -> frame.keys().stream())
                  .anyMatch(use -> use.key().label().equals(ADDRESS)));
      KeyRef key = monitor.find("catalogue", ADDRESS);

      monitor.impose("catalogue", key, new Directive.Block(), Duration.ofHours(1));

      eventually.until(() -> callEachServer(ADDRESS), Map.of(429, 2L)::equals);
      assertThat(callEachServer("198.51.100.78")).isEqualTo(Map.of(200, 2L));

      monitor.poll().directives().stream()
          .filter(directive -> key.id().equals(directive.key()))
          .forEach(monitor::lift);

      eventually.until(() -> callEachServer(ADDRESS), Map.of(200, 2L)::equals);
    }
  }

  private static Map<Integer, Long> callEachServer(String address) {
    return statuses(oneByOne(2, call -> Caller.at(address).get(Nodes.api(call, "catalogue"))));
  }
}
