package dev.weir.internal.cluster;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.hazelcast.internal.util.Clock;

/**
 * Hazelcast's own clock. On the wall clock, a step of a few seconds makes it take every heartbeat
 * for stale, and the cluster falls apart.
 */
final class SteadyClock extends Clock.ClockImpl {
  private final long startMillis = System.currentTimeMillis();
  private final long startNanos = System.nanoTime();

  @Override
  protected long currentTimeMillis() {
    return startMillis + NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }
}
