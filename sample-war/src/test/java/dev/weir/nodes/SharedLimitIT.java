package dev.weir.nodes;

import static dev.weir.nodes.Calls.inParallel;
import static dev.weir.nodes.Calls.statuses;
import static dev.weir.nodes.Nodes.api;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Caller;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Payara and WildFly together behave like one limiter. */
class SharedLimitIT {
  @ParameterizedTest
  @ValueSource(strings = {"sliding-window", "fixed-window", "token-bucket"})
  void exactlyFiftyOfFiveHundredParallelCallsPass(String algorithm) {
    var answers = inParallel(500, call -> Caller.ANONYMOUS.get(api(call, "probes/" + algorithm)));

    assertThat(statuses(answers)).isEqualTo(Map.of(200, 50L, 429, 450L));
  }

  @Test
  void aLeakyBucketKeepsOnePaceAcrossBothNodes() {
    // On warm nodes, unpaced calls would be through long before their turns.
    inParallel(2, call -> Caller.at("192.0.2.1").get(api(call, "probes/leaky-bucket")));
    long start = System.currentTimeMillis();

    var answers = inParallel(40, call -> Caller.ANONYMOUS.get(api(call, "probes/leaky-bucket")));

    assertThat(statuses(answers)).isEqualTo(Map.of(200, 40L));
    Pace.assertNoCallIsEarly(
        answers.stream().map(answer -> Long.valueOf(answer.body())).toList(), start, 50);
  }

  @Test
  void aCallThatOneLayerRefusesCostsNothingInTheOthers() {
    assertThat(passed(layered("192.0.2.10", "first"))).as("the key's 10").isEqualTo(10);
    assertThat(passed(layered("192.0.2.10", "second"))).as("the key's 10").isEqualTo(10);
    assertThat(passed(layered("192.0.2.10", "third"))).as("the address's last 5").isEqualTo(5);
    assertThat(passed(layered("192.0.2.11", "third"))).as("the key's last 5").isEqualTo(5);
    assertThat(passed(layered("192.0.2.11", "fourth"))).as("the last 10 overall").isEqualTo(10);
    Caller newcomer = Caller.at("192.0.2.12").with("X-API-Key", "fifth");
    assertThat(newcomer.get(api(0, "probes/layers")).join().body()).contains("[\"overall\"]");
  }

  private static List<HttpResponse<String>> layered(String address, String key) {
    Caller caller = Caller.at(address).with("X-API-Key", key);
    return inParallel(60, call -> caller.get(api(call, "probes/layers")));
  }

  private static long passed(List<HttpResponse<String>> answers) {
    assertThat(statuses(answers)).containsOnlyKeys(200, 429);
    return statuses(answers).get(200);
  }
}
