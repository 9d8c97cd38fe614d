package dev.weir.internal.monitor;

import java.time.Duration;

/**
 * Where a node's history lies in the cluster.
 *
 * <p>A thousand keys for each second of 15 minutes would take 40 MB per node. So keys stay apart by
 * the second for the last minute only, and before that by the page of ten seconds. Both kinds of
 * frame go round a fixed set of slots, each of bounded size: a node never has more than 10.2 MB in
 * the cluster, however many calls and keys it sees.
 */
final class Slots {
  static final Duration RETAINED = Duration.ofMinutes(15);
  static final int PAGE_TICKS = 10;
  static final int RECENT_TICKS = 60;
  static final int MAX_FRAME_BYTES = 64 * 1024;

  private static final int SECONDS = RECENT_TICKS + PAGE_TICKS;
  private static final long PAGES = RETAINED.toSeconds() / PAGE_TICKS + 1;

  private Slots() {}

  static String second(long node, long tick) {
    return node + "/second/" + tick % SECONDS;
  }

  static String page(long node, long tick) {
    return node + "/page/" + tick / PAGE_TICKS % PAGES;
  }

  static String rules(long node) {
    return node + "/rules";
  }
}
