package dev.weir.internal.engine;

import dev.weir.internal.algorithm.Rule;
import dev.weir.internal.store.Answer;
import dev.weir.internal.store.Terms;
import org.jspecify.annotations.Nullable;

/**
 * A key's latest answers that took nothing, kept briefly so that a flood costs the cluster almost
 * nothing. There is one for each cost, since the wait for another cost is a different one.
 */
record Memory(
    Terms terms, long cost, Answer answer, long askedAt, long answeredAt, @Nullable Memory older) {

  private static final int MOST_COSTS = 4;

  static @Nullable Memory find(@Nullable Memory all, Terms terms, long cost, long now) {
    for (Memory at = all; at != null && now - at.askedAt < Rule.MEMORY_NANOS; at = at.older) {
      if (at.cost == cost && at.terms.equals(terms)) {
        return at;
      }
    }
    return null;
  }

  /** This answer in front of the others' newest few. */
  Memory before(@Nullable Memory others) {
    return new Memory(terms, cost, answer, askedAt, answeredAt, keep(others, MOST_COSTS - 1));
  }

  private @Nullable Memory keep(@Nullable Memory all, int most) {
    if (all == null || most == 0) {
      return null;
    }
    if (all.cost == cost) {
      return keep(all.older, most);
    }
    return new Memory(
        all.terms, all.cost, all.answer, all.askedAt, all.answeredAt, keep(all.older, most - 1));
  }

  /** Timed from before the question, so that nobody is refused for too long. */
  long leastWaitNanos(long now) {
    return answer instanceof Answer.Refused refused ? refused.waitNanos() - (now - askedAt) : 0;
  }
}
