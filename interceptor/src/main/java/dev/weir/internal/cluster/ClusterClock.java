package dev.weir.internal.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.function.LongSupplier;

/**
 * The time that all nodes agree on: the monotonic clock plus an offset.
 *
 * <p>The oldest member {@linkplain #lead leads} and the others {@linkplain #follow follow}. When it
 * leaves, the next one goes on from the agreed time, not from its own wall clock. A wall clock only
 * draws the leader towards it, at 0.05%, so neither a wrong one nor a step frees a permit.
 */
final class ClusterClock {
  /** A slew starts a little ahead, so that no thread reads the old rate after the new has begun. */
  private static final long NOTICE_NANOS = MILLISECONDS.toNanos(250);

  private static final long SLEW_NANOS = MILLISECONDS.toNanos(500);
  private static final int FOLLOWER_SHIFT = 3;
  private static final int LEADER_SHIFT = 10;

  /** Further ahead than this, the reading is from a cluster that kept another time. */
  private static final long FOREIGN_NANOS = SECONDS.toNanos(1);

  private static final long ASLEEP_NANOS = MINUTES.toNanos(10);

  /** From {@code start} on, {@code slew} is added to the offset at a rate of 2^-shift. */
  private record Course(long offset, long start, long slew, int shift) {
    long timeAt(long monotonic) {
      long done = Math.min(Math.max(0, monotonic - start) >> shift, Math.abs(slew));
      return monotonic + offset + Long.signum(slew) * done;
    }

    boolean isSlewingAt(long monotonic) {
      return timeAt(monotonic) != monotonic + offset + slew;
    }
  }

  private final LongSupplier monotonic;
  private final InstantSource wall;
  private volatile Course course;
  private volatile boolean agreed;

  ClusterClock() {
    this(System::nanoTime, InstantSource.system());
  }

  ClusterClock(LongSupplier monotonic, InstantSource wall) {
    this.monotonic = monotonic;
    this.wall = wall;
    long now = monotonic.getAsLong();
    course = new Course(wallNanos() - now, now, 0, 0);
  }

  long nowNanos() {
    return course.timeAt(monotonic.getAsLong());
  }

  /** False from the start of a join until the cluster's time is known. */
  boolean isAgreed() {
    return agreed;
  }

  /** To be called before joining: the next reading is taken over, even if it lies behind. */
  void doubt() {
    agreed = false;
  }

  /**
   * Asks another node for its time. That was read between question and answer, and this clock is
   * corrected only by as much as it lies outside those bounds, so a slow answer does no harm.
   *
   * @return how long the answer took, which bounds the error
   */
  synchronized long follow(LongSupplier other) {
    long asked = monotonic.getAsLong();
    long earliest = other.getAsLong();
    long answered = monotonic.getAsLong();
    long latest = earliest + (answered - asked);
    long own = course.timeAt(answered);
    if (!agreed || own < earliest || own - latest > FOREIGN_NANOS) {
      step(earliest - own);
    } else if (own > latest) {
      slew(latest - own, FOLLOWER_SHIFT);
    }
    agreed = true;
    return answered - asked;
  }

  /**
   * Moves a little towards the wall clock; to be called about once a second.
   *
   * @param oneHost whether all nodes share this wall clock. Only then is a leap believed, as after
   *     a laptop's sleep, which the monotonic clock does not count.
   */
  synchronized void lead(boolean oneHost) {
    long behind = wallNanos() - nowNanos();
    if (oneHost && behind > ASLEEP_NANOS) {
      step(behind);
    } else {
      slew(behind, LEADER_SHIFT);
    }
    agreed = true;
  }

  private void step(long nanos) {
    Course old = course;
    course = new Course(old.offset() + nanos, old.start(), old.slew(), old.shift());
  }

  private void slew(long nanos, int shift) {
    long now = monotonic.getAsLong();
    Course old = course;
    if (!old.isSlewingAt(now)) {
      long slew = Long.signum(nanos) * Math.min(Math.abs(nanos), SLEW_NANOS >> shift);
      course = new Course(old.offset() + old.slew(), now + NOTICE_NANOS, slew, shift);
    }
  }

  private long wallNanos() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, wall.instant());
  }
}
