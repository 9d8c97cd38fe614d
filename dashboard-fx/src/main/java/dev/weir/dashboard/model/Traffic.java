package dev.weir.dashboard.model;

import dev.weir.internal.monitor.Counts;

/** Calls in a board's range: their number, and their course per second. */
public record Traffic(Counts counts, Series allowed, Series refused, Series wouldRefuse) {

  /** The calls that were refused, or would have been. */
  public Series overLimit() {
    return refused.combine(wouldRefuse, Double::sum);
  }

  public Series total() {
    return allowed.combine(overLimit(), Double::sum);
  }

  /** From 0 to 1. */
  public double shareRefused() {
    return (double) counts.refused() / Math.max(1, counts.total());
  }

  static final class Sum {
    private final Tally allowed;
    private final Tally refused;
    private final Tally wouldRefuse;
    private Counts counts = Counts.NONE;

    Sum(Timeline timeline) {
      allowed = new Tally(timeline);
      refused = new Tally(timeline);
      wouldRefuse = new Tally(timeline);
    }

    void add(long fromMillis, long toMillis, Counts more) {
      counts = counts.plus(more);
      allowed.add(fromMillis, toMillis, more.allowed());
      refused.add(fromMillis, toMillis, more.refused());
      wouldRefuse.add(fromMillis, toMillis, more.wouldRefuse());
    }

    Traffic traffic() {
      return new Traffic(counts, allowed.perSecond(), refused.perSecond(), wouldRefuse.perSecond());
    }
  }
}
