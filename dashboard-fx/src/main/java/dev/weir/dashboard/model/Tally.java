package dev.weir.dashboard.model;

/**
 * Adds counts up into a rate. Each is spread over the time that it covers: nodes tick at different
 * moments and never quite on time, and whole ticks would make a steady load look spiky.
 */
final class Tally {
  private final Timeline timeline;
  private final double[] sums;

  Tally(Timeline timeline) {
    this.timeline = timeline;
    this.sums = new double[timeline.steps()];
  }

  void add(long fromMillis, long toMillis, long count) {
    if (count == 0) {
      return;
    }
    long from = Math.min(fromMillis, toMillis - 1);
    int last = Math.min(sums.length - 1, timeline.stepAt(toMillis - 1));
    for (int step = Math.max(0, timeline.stepAt(from)); step <= last; step++) {
      long overlap =
          Math.min(toMillis, timeline.endOf(step)) - Math.max(from, timeline.startOf(step));
      sums[step] += (double) count * Math.max(0, overlap) / (toMillis - from);
    }
  }

  Series perSecond() {
    return new Series(
        timeline,
        step -> {
          long millis = timeline.endOf(step) - timeline.startOf(step);
          return millis <= 0 ? Double.NaN : sums[step] * 1000 / millis;
        });
  }
}
