package dev.weir.internal.cluster;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.HashSet;
import java.util.Set;

/**
 * Decides whether this node's side of a split may go on: it must keep at least half of the nodes.
 *
 * <p>A node that says farewell stops counting at once. One that vanishes may be alive on the other
 * side, so it counts until this side has been a steady majority for a while, or has waited five
 * minutes as a minority.
 */
final class Quorum {
  /** The nodes of the other side are dropped one by one, but all within this time. */
  private static final long STEADY_NANOS = SECONDS.toNanos(10);

  private static final long PATIENCE_NANOS = MINUTES.toNanos(5);

  /** After standing still this long, this node may have been dropped without knowing it yet. */
  private static final long PAUSE_NANOS = SECONDS.toNanos(5);

  private static final long DOUBT_NANOS = SECONDS.toNanos(3);

  private final Set<Long> leaving = new HashSet<>();
  private long changedAtNanos;
  private long lostAtNanos;

  private volatile Set<Long> members;
  private volatile int wholeSize = 1;
  private volatile boolean held = true;
  private volatile long seenAtNanos;
  private volatile long doubtedUntilNanos;

  Quorum(long ownId, long monotonicNanos) {
    members = Set.of(ownId);
    seenAtNanos = monotonicNanos;
    doubtedUntilNanos = monotonicNanos;
  }

  Set<Long> members() {
    return members;
  }

  int wholeSize() {
    return wholeSize;
  }

  boolean isHeld(long monotonicNanos) {
    return held && !hasPaused(monotonicNanos) && monotonicNanos - doubtedUntilNanos >= 0;
  }

  private boolean hasPaused(long monotonicNanos) {
    return monotonicNanos - seenAtNanos > PAUSE_NANOS && members.size() > 1;
  }

  /** A node that has just been let in was not dropped, however long that took. */
  synchronized void joined(long monotonicNanos) {
    seenAtNanos = monotonicNanos;
    doubtedUntilNanos = monotonicNanos;
  }

  synchronized void farewell(long node) {
    leaving.add(node);
  }

  /** Takes note of who is there. To be called on each change, and about once a second. */
  synchronized void see(Set<Long> present, long monotonicNanos) {
    if (hasPaused(monotonicNanos)) {
      doubtedUntilNanos = monotonicNanos + DOUBT_NANOS;
    }
    seenAtNanos = monotonicNanos;
    int size = wholeSize;
    if (!present.equals(members)) {
      changedAtNanos = monotonicNanos;
      for (long node : members) {
        if (!present.contains(node) && leaving.remove(node)) {
          size--;
        }
      }
    }
    boolean half = 2 * present.size() >= size;
    if (held && !half) {
      lostAtNanos = monotonicNanos;
    }
    boolean forget =
        half
            ? monotonicNanos - changedAtNanos >= STEADY_NANOS
            : monotonicNanos - lostAtNanos >= PATIENCE_NANOS;
    members = Set.copyOf(present);
    wholeSize = forget ? present.size() : Math.max(size, present.size());
    held = half || forget;
  }
}
