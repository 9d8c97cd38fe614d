package dev.weir.internal.simulation;

import static dev.weir.internal.simulation.Scenario.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Algorithm;
import dev.weir.internal.algorithm.Reference;
import dev.weir.internal.algorithm.Rule;
import dev.weir.internal.simulation.Run.Call;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real engine and shard, on simulated nodes with their own clocks and a poor network. */
class SimulationTest {
  private static final int SCHEDULES = Integer.getInteger("weir.schedules", 300);

  @ParameterizedTest
  @EnumSource
  void aHealthyClusterIsNeverOverAndNeverRefusesFalsely(Algorithm algorithm) {
    for (int seed = 0; seed < SCHEDULES; seed++) {
      Run run = new Run(Scenario.random(algorithm, seed, false)).playMixedTraffic();

      assertThat(Promise.overAdmission(run)).as("%s", run.scenario).isEmpty();
      assertThat(Promise.falseRefusal(run)).as("%s", run.scenario).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void dyingNodesAndLostMessagesNeverLetMoreThrough(Algorithm algorithm) {
    for (int seed = 0; seed < SCHEDULES; seed++) {
      Run run = new Run(Scenario.random(algorithm, -seed, true)).playMixedTraffic();

      assertThat(Promise.overAdmission(run)).as("%s", run.scenario).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SLIDING_WINDOW", "FIXED_WINDOW", "TOKEN_BUCKET"})
  void leasesThatOutliveTheirTimeAreCaught(Algorithm algorithm) {
    Rule rule = new Rule(algorithm, 20_000, 1_000 * MILLI, 20_000, 0);
    Scenario sound = new Scenario(1, rule, 3, MILLI / 20, false, 1);

    assertThat(Promise.overAdmission(leaveLeasesIdleThenRush(sound))).isEmpty();
    assertThat(Promise.overAdmission(leaveLeasesIdleThenRush(sound.withLeasesStretched(1_000))))
        .isPresent();
  }

  private static Run leaveLeasesIdleThenRush(Scenario scenario) {
    return new Run(scenario)
        .play(
            caller -> {
              IntStream.range(0, 30).forEach(call -> caller.call(20, false));
              caller.pause(3_500 * MILLI);
              IntStream.range(0, 100).forEach(call -> caller.call(100, false));
            });
  }

  @ParameterizedTest
  @EnumSource
  void sustainedOverloadPassesWhatOneLimiterWould(Algorithm algorithm) {
    long maxWait = algorithm == Algorithm.LEAKY_BUCKET ? 50 * MILLI : 0;
    Rule rule = new Rule(algorithm, 20_000, 1_000 * MILLI, 20_000, maxWait);
    Run run = new Run(new Scenario(1, rule, 3, MILLI / 5, false, 1));
    run.play(
        caller -> {
          while (caller.active()) {
            caller.call(100, false);
            caller.pause(run.random.nextLong(20 * MILLI));
          }
        });
    Reference single = new Reference(rule);
    long ideal = 0;
    for (Call call : run.calls.stream().sorted(Comparator.comparingLong(c -> c.start)).toList()) {
      if (single.passes(call.start, call.cost)) {
        single.take(call.start, call.cost);
        ideal++;
      }
    }

    assertThat(run.calls.stream().filter(call -> call.allowed).count())
        .isGreaterThanOrEqualTo((ideal * 99 + 99) / 100)
        .isLessThan(run.calls.size());
  }

  @Test
  void aBusyKeyAndAFloodCostFewTrips() {
    Rule rule = new Rule(Algorithm.SLIDING_WINDOW, 100_000, 60_000 * MILLI, 100_000, 0);
    Run run = new Run(new Scenario(1, rule, 3, MILLI / 5, false, 1));
    run.play(
        caller -> {
          for (int call = 0; call < 50_000; call++) {
            caller.call(1, false);
            if (call % 100 == 0) {
              caller.pause(MILLI);
            }
          }
        });

    assertThat(run.calls).filteredOn(call -> call.allowed).hasSize(100_000);
    assertThat(run.trips()).as("trips for 300,000 calls").isLessThan(3_000);
  }
}
