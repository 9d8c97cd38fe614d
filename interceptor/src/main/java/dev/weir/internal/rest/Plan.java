package dev.weir.internal.rest;

import dev.weir.internal.cdi.Demand;
import dev.weir.internal.cdi.Rules;
import dev.weir.internal.policy.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a request must pay to reach its resource method: each policy once.
 *
 * @param steps in order, one for each stage that has anything to ask
 */
record Plan(Rules rules, List<Step> steps, boolean takesSlot, boolean countsStatus) {
  record Step(Stage stage, List<Demand> demands) {}

  static Plan of(
      Rules rules, Stream<Demand> annotated, List<Policy> byPath, boolean argumentsVisible) {
    List<Demand> demands =
        Demand.merge(Stream.concat(annotated, byPath.stream().map(p -> new Demand(p, p.cost()))));
    List<Step> steps = new ArrayList<>();
    for (Stage stage : Stage.values()) {
      List<Demand> due =
          demands.stream().filter(d -> Stage.of(d.policy(), argumentsVisible) == stage).toList();
      if (!due.isEmpty()) {
        steps.add(new Step(stage, due));
      }
    }
    return new Plan(rules, steps, Demand.anyTakesSlot(demands), Demand.anyCountsStatus(demands));
  }

  boolean isFree() {
    return steps.isEmpty();
  }

  boolean waitsForArguments() {
    return !isFree() && steps.get(steps.size() - 1).stage == Stage.INVOKED;
  }
}
