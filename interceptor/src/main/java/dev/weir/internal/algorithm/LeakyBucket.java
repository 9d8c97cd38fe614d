package dev.weir.internal.algorithm;

import dev.weir.Algorithm;

/** A call's turn comes when all permits before it have drained. */
final class LeakyBucket extends Bucket {
  LeakyBucket(long windowNanos) {
    super(windowNanos);
  }

  @Override
  public Algorithm algorithm() {
    return Algorithm.LEAKY_BUCKET;
  }

  @Override
  boolean hasQueue(Rule rule) {
    return true;
  }

  @Override
  public long waitNanos(Rule rule, long cost, long now) {
    return used == 0 ? 0 : untilBack(rule, used, now);
  }

  /** The turns within {@code max-wait}, but no more than the rate's count. */
  @Override
  public long remaining(Rule rule) {
    long drained = Division.of(rule.maxWaitNanos(), rule.count(), progress, windowNanos).quotient();
    return Math.max(0, Math.min(rule.count(), drained - used + 1));
  }

  @Override
  public long resetNanos(Rule rule, long now) {
    long remaining = remaining(rule);
    if (used == 0 || remaining == rule.count()) {
      return 0;
    }
    // One more turn comes within reach, unless the bucket has run empty before that.
    long nextTurn = untilBack(rule, used + remaining, now) - rule.maxWaitNanos();
    return nextTurn <= waitNanos(rule, 1, now) ? nextTurn : 0;
  }
}
