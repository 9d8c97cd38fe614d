package dev.weir.internal.simulation;

import dev.weir.Algorithm;
import dev.weir.internal.algorithm.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * The conditions of one simulated run.
 *
 * @param delayNanos the longest ordinary delay of a message
 * @param faulty whether nodes die, messages stall or get lost, and the owner's clock steps back
 * @param leaseStretch 1, or else a deliberate bug: how many times too long nodes keep their leases
 */
record Scenario(
    long seed, Rule rule, int nodes, long delayNanos, boolean faulty, int leaseStretch) {
  static final long MILLI = 1_000_000;

  static Scenario random(Algorithm algorithm, long seed, boolean faulty) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    long count = pick(random, 5, 100, 900, 5_000, 20_000, 20_000, 1_000_000);
    long window = pick(random, 250, 1_000, 1_000, 20_000) * MILLI;
    boolean bucket = algorithm == Algorithm.TOKEN_BUCKET || algorithm == Algorithm.LEAKY_BUCKET;
    long burst = algorithm == Algorithm.TOKEN_BUCKET ? count * pick(random, 1, 2, 4) / 2 : count;
    long maxWait = bucket ? window / 10 * pick(random, 0, 0, 1, 5) : 0;
    return new Scenario(
        seed,
        new Rule(algorithm, count, window, burst, maxWait),
        1 + random.nextInt(3),
        pick(random, 50_000, MILLI, 8 * MILLI),
        faulty,
        1);
  }

  private static long pick(Random random, long... values) {
    return values[random.nextInt(values.length)];
  }

  Scenario withLeasesStretched(int times) {
    return new Scenario(seed, rule, nodes, delayNanos, faulty, times);
  }

  long durationNanos() {
    return 3 * rule.windowNanos();
  }

  /** Half of the runs add a policy that never refuses, and is asked before or after the rule. */
  List<String> policies() {
    return switch (Math.floorMod(seed, 4)) {
      case 0 -> List.of("ahead", "api");
      case 2 -> List.of("api", "behind");
      default -> List.of("api");
    };
  }

  String[] properties() {
    List<String> lines =
        new ArrayList<>(List.of("ahead.concurrency=999", "behind.concurrency=999"));
    lines.add("api.rate=%d/%dms".formatted(rule.count(), rule.windowNanos() / MILLI));
    lines.add("api.algorithm=" + rule.algorithm());
    lines.add("api.on-failure=refuse");
    if (rule.algorithm() == Algorithm.TOKEN_BUCKET) {
      lines.add("api.burst=" + rule.burst());
    }
    if (rule.maxWaitNanos() > 0 || rule.algorithm() == Algorithm.LEAKY_BUCKET) {
      lines.add("api.max-wait=%dms".formatted(rule.maxWaitNanos() / MILLI));
    }
    return lines.toArray(String[]::new);
  }
}
