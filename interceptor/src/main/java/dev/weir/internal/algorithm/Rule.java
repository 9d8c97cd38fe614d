package dev.weir.internal.algorithm;

import dev.weir.Algorithm;

/**
 * A rate and how it is spread. It travels with each call, so a changed count applies at once to
 * what a {@link Meter} has already recorded.
 *
 * @param burst the size of a token bucket; for the other algorithms, the count
 */
public record Rule(
    Algorithm algorithm, long count, long windowNanos, long burst, long maxWaitNanos) {

  /** No node acts on a lease or a remembered refusal that is older than this. */
  public static final long MEMORY_NANOS = 100_000_000;

  /** So many permits are always left to be decided one by one at the key's owner. */
  public static final long UNLEASED_PERMITS = 1_000;

  /** How long a lease may last; zero if this rule never leases. */
  public long leaseNanos() {
    if (burst <= UNLEASED_PERMITS) {
      return 0;
    }
    return switch (algorithm) {
      case SLIDING_WINDOW -> Math.min(MEMORY_NANOS, SlidingWindow.slotNanos(windowNanos));
      case FIXED_WINDOW, TOKEN_BUCKET -> MEMORY_NANOS;
      case LEAKY_BUCKET -> 0;
    };
  }

  /** Whether a call of this cost can ever pass. A leaky bucket spaces out any cost. */
  public boolean canGrant(long cost) {
    return cost <= burst || algorithm == Algorithm.LEAKY_BUCKET;
  }

  /** One node's part of the rule, large enough for one call. */
  public Rule share(int nodes, long cost) {
    long size = Math.max(burst / nodes, Math.min(cost, burst));
    long pace = Math.max(1, count / nodes);
    return switch (algorithm) {
      case SLIDING_WINDOW, FIXED_WINDOW -> new Rule(algorithm, size, windowNanos, size, 0);
      case TOKEN_BUCKET -> new Rule(algorithm, pace, windowNanos, size, maxWaitNanos);
      case LEAKY_BUCKET -> new Rule(algorithm, pace, windowNanos, pace, maxWaitNanos);
    };
  }
}
