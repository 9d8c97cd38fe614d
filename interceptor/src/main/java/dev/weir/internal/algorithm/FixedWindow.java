package dev.weir.internal.algorithm;

import dev.weir.Algorithm;
import java.nio.LongBuffer;

/** One count, which starts afresh at each multiple of the window since the epoch. */
final class FixedWindow extends Meter {
  private long end = Long.MIN_VALUE;

  FixedWindow(long windowNanos) {
    super(windowNanos);
  }

  @Override
  public Algorithm algorithm() {
    return Algorithm.FIXED_WINDOW;
  }

  @Override
  public void advance(long now, long leased) {
    if (now >= end) {
      end = now - Math.floorMod(now, windowNanos) + windowNanos;
      used = 0;
    }
  }

  @Override
  long untilBack(Rule rule, long permits, long now) {
    return end - now;
  }

  @Override
  public Stamp take(Rule rule, long permits, long now) {
    used += permits;
    return new Stamp(now, end);
  }

  @Override
  public void refund(Rule rule, long permits, Stamp stamp, long now) {
    if (stamp.mark() == end) {
      used -= Math.min(used, permits);
    }
  }

  /** A lease ends with its window. */
  @Override
  public long leaseNanos(Rule rule, long now) {
    return Math.min(rule.leaseNanos(), end - now);
  }

  @Override
  long[] state() {
    return new long[] {end};
  }

  @Override
  void restore(LongBuffer state) {
    end = state.get();
  }
}
