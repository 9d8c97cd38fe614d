package dev.weir.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.internal.store.Shard;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutageTest {
  private static final String TIMEOUT = ":cluster.timeout=300ms";

  @ParameterizedTest
  @CsvSource({"local, 10", "allow, 40", "refuse, 0"})
  void onFailureDecidesAndCallsSoonStopWaiting(String onFailure, long expected) {
    try (TestEngine node = new TestEngine(TIMEOUT, "api.rate=30/min", ":on-failure=" + onFailure)) {
      node.cluster.freezeAll();

      assertThat(node.passed(40, "ann", "api")).isEqualTo(expected);
      assertThat(node.cluster.trips).hasValueLessThanOrEqualTo(3);
      assertThat(node.store.failing()).isTrue();
    }
  }

  @Test
  void eachPolicyOfASharedTripFollowsItsOwnOnFailureAndIsNotSentAgain() {
    try (TestEngine node =
        new TestEngine(
            ":cluster.timeout=1s", "a.rate=3/min", "a.on-failure=allow", "b.rate=30/min")) {
      node.cluster.freezeAll();

      assertThat(node.call("ann", "a", "b").verdicts())
          .extracting(verdict -> verdict.policy().name(), Verdict::remaining)
          .containsExactly(tuple("b", 9L));
      assertThat(node.cluster.trips).hasValue(1);
    }
  }

  @Test
  void keysWhoseOwnerIsWellStayExact() {
    try (TestEngine node = new TestEngine(":cluster.timeout=1s", "api.rate=30/min")) {
      int frozen = Shard.of(node.id("api", "ann"));
      String other =
          IntStream.range(0, 99)
              .mapToObj(i -> "user" + i)
              .filter(user -> Shard.of(node.id("api", user)) != frozen)
              .findFirst()
              .orElseThrow();
      node.cluster.freeze(frozen);
      node.passed(5, "ann", "api");

      assertThat(node.passed(40, other, "api")).isEqualTo(30);
    }
  }

  @Test
  void aProbeEndsTheOutageAndAbandonedCallsAreNotChargedLater() {
    try (TestEngine node = new TestEngine(":cluster.timeout=1s", "api.rate=30/min")) {
      node.cluster.freezeAll();
      node.passed(5, "ann", "api");
      node.cluster.clock.advance(Duration.ofSeconds(5));
      node.cluster.thaw();

      node.store.tick(node.slots);

      assertThat(node.store.failing()).isFalse();
      assertThat(node.passed(40, "ann", "api")).isEqualTo(30);
    }
  }

  @Test
  void aSlotWhoseTakeTimedOutIsFreed() {
    try (TestEngine node = new TestEngine(":cluster.timeout=1s", "export.concurrency=1")) {
      node.cluster.freezeAll();
      node.call("ann", "export").close();
      node.cluster.thaw();
      assertThat(node.call("ann", "export").allowed()).as("the late take ran").isFalse();

      node.store.tick(node.slots);

      assertThat(node.passed(2, "ann", "export")).isEqualTo(1);
    }
  }

  @Test
  void aShadowPolicyRefusesNobodyEvenInAnOutage() {
    try (TestEngine node =
        new TestEngine(TIMEOUT, "api.rate=1/min", "api.mode=shadow", ":on-failure=refuse")) {
      node.cluster.freezeAll();

      assertThat(node.passed(5, "ann", "api")).isEqualTo(5);
    }
  }
}
