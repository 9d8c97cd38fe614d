package dev.weir.internal.rest;

import dev.weir.internal.cdi.Demand;
import dev.weir.internal.cdi.Rules;
import dev.weir.internal.policy.Policy;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a request must pay to reach its resource method: each policy once.
 *
 * @param stages by the ordinal of their {@link Stage}, up to the last that has anything to ask
 */
record Plan(Rules rules, List<List<Demand>> stages, boolean takesSlot, boolean countsStatus) {

  static Plan of(
      Rules rules, Stream<Demand> annotated, List<Policy> byPath, boolean argumentsVisible) {
    List<Demand> demands =
        Demand.merge(Stream.concat(annotated, byPath.stream().map(p -> new Demand(p, p.cost()))));
    List<List<Demand>> stages =
        Stream.of(Stage.values())
            .map(
                stage ->
                    demands.stream()
                        .filter(demand -> Stage.of(demand.policy(), argumentsVisible) == stage)
                        .toList())
            .toList();
    int count = stages.size();
    while (count > 0 && stages.get(count - 1).isEmpty()) {
      count--;
    }
    return new Plan(
        rules,
        List.copyOf(stages.subList(0, count)),
        Demand.anyTakesSlot(demands),
        Demand.anyCountsStatus(demands));
  }

  boolean isFree() {
    return stages.isEmpty();
  }

  boolean waitsForArguments() {
    return stages.size() > Stage.INVOKED.ordinal();
  }
}
