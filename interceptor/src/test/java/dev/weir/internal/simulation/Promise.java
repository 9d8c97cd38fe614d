package dev.weir.internal.simulation;

import dev.weir.internal.algorithm.Reference;
import dev.weir.internal.algorithm.Rule;
import dev.weir.internal.simulation.Run.Call;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Checks a run against the definitions. A decision may fall at any moment of its call, so each
 * check gives the limiter the most favourable moment, and nothing else.
 */
final class Promise {
  private Promise() {}

  /** A stretch of time that wholly contains more than the rule allows. */
  static Optional<String> overAdmission(Run run) {
    Rule rule = run.scenario.rule();
    List<Call> kept =
        run.calls.stream()
            .filter(call -> call.allowed && !call.refunded)
            .sorted(Comparator.comparingLong(call -> call.end + call.delay))
            .toList();
    for (Call first : kept) {
      long from = first.start + first.delay;
      long permits = 0;
      long largest = 0;
      for (Call last : kept) {
        if (last.start + last.delay >= from) {
          permits += last.cost;
          largest = Math.max(largest, last.cost);
          long to = last.end + last.delay;
          if (permits > most(rule, from, to, largest)) {
            return Optional.of(permits + " permits between " + from + " and " + to);
          }
        }
      }
    }
    return Optional.empty();
  }

  private static long most(Rule rule, long from, long to, long largestCost) {
    long window = rule.windowNanos();
    long refill = (to - from + 1) * rule.count() / window;
    return switch (rule.algorithm()) {
      case SLIDING_WINDOW -> to - from < window ? rule.count() : Long.MAX_VALUE;
      case FIXED_WINDOW -> from / window == to / window ? rule.count() : Long.MAX_VALUE;
      case TOKEN_BUCKET -> rule.burst() + refill;
      case LEAKY_BUCKET -> largestCost + refill;
    };
  }

  /** A refused call that the reference passes, even with all others counted as late as may be. */
  static Optional<String> falseRefusal(Run run) {
    Rule rule = run.scenario.rule();
    long late = lateness(run.scenario);
    List<Call> allowed = run.calls.stream().filter(call -> call.allowed).toList();
    for (Call refused : run.calls.stream().filter(call -> !call.allowed).toList()) {
      Reference reference = new Reference(rule);
      allowed.stream()
          .filter(call -> call.start <= refused.end)
          .forEach(call -> reference.take(Math.min(refused.start, call.end + late), call.cost));
      if (reference.passes(refused.start, refused.cost)) {
        return Optional.of("refused a cost of " + refused.cost + " at " + refused.start);
      }
    }
    return Optional.empty();
  }

  /** How much later than its call a permit may start to come back. */
  private static long lateness(Scenario scenario) {
    Rule rule = scenario.rule();
    return switch (rule.algorithm()) {
      case SLIDING_WINDOW -> rule.count() > 100 ? rule.windowNanos() / 100 : 0;
      case TOKEN_BUCKET -> rule.burst() > 1_000 ? Rule.MEMORY_NANOS + 2 * scenario.delayNanos() : 0;
      case FIXED_WINDOW, LEAKY_BUCKET -> 0;
    };
  }
}
