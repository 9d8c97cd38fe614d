package dev.weir.internal.cdi;

import dev.weir.internal.policy.Policy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A policy that a call meets, and what the call costs there. */
public record Demand(Policy policy, long cost) {
  /** Each policy once, at the highest of its costs. */
  public static List<Demand> merge(Stream<Demand> demands) {
    Map<String, Demand> byName = new LinkedHashMap<>();
    demands.forEach(
        demand -> byName.merge(demand.policy.name(), demand, (a, b) -> a.cost >= b.cost ? a : b));
    return List.copyOf(byName.values());
  }

  /** Whether one of these policies limits concurrency. */
  public static boolean anyTakesSlot(List<Demand> demands) {
    return demands.stream().anyMatch(demand -> demand.policy.concurrency().isPresent());
  }

  /** Whether one of these policies charges only some answers. */
  public static boolean anyCountsStatus(List<Demand> demands) {
    return demands.stream().anyMatch(demand -> !demand.policy.countStatus().isEmpty());
  }
}
