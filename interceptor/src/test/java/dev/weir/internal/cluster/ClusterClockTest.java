package dev.weir.internal.cluster;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.Random;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterClockTest {
  private static final long SECOND = SECONDS.toNanos(1);
  private static final long MILLISECOND = MILLISECONDS.toNanos(1);

  private long trueNanos = SECONDS.toNanos(1_800_000_000);
  private long wallError;

  private ClusterClock newClock() {
    return new ClusterClock(
        () -> trueNanos - SECONDS.toNanos(1_900_000_000),
        () -> Instant.EPOCH.plusNanos(trueNanos + wallError));
  }

  private LongSupplier over(long thereNanos, long backNanos, LongSupplier leader) {
    return () -> {
      trueNanos += thereNanos;
      long reading = leader.getAsLong();
      trueNanos += backNanos;
      return reading;
    };
  }

  @ParameterizedTest
  @ValueSource(ints = {-60, 60})
  void newcomerTakesTheClustersTimeAndKeepsItAsLeader(int secondsOff) {
    wallError = secondsOff * SECOND;
    ClusterClock clock = newClock();
    assertThat(clock.isAgreed()).isFalse();

    clock.follow(over(MILLISECOND, MILLISECOND, () -> trueNanos));
    assertThat(clock.nowNanos()).isCloseTo(trueNanos, within(MILLISECOND));

    for (int second = 0; second < 60; second++) {
      clock.lead(/* oneHost= */ true);
      trueNanos += SECOND;
    }
    assertThat(Long.signum(secondsOff) * (clock.nowNanos() - trueNanos))
        .as("drawn to its wall clock at 0.05%")
        .isBetween(25 * MILLISECOND, 31 * MILLISECOND);
  }

  @Test
  void onlyASingleHostCatchesUpAfterSleep() {
    ClusterClock clock = newClock();
    wallError = HOURS.toNanos(8);

    clock.lead(/* oneHost= */ false);
    assertThat(clock.nowNanos()).isEqualTo(trueNanos);

    clock.lead(/* oneHost= */ true);
    assertThat(clock.nowNanos()).isEqualTo(trueNanos + wallError);
  }

  @ParameterizedTest
  @ValueSource(ints = {-500, 0, 500})
  void followerStaysCloseAndNeverGoesBackThoughAnswersAreSlowAndRatesDiffer(int partsPerMillion) {
    Random random = new Random(partsPerMillion);
    long start = trueNanos;
    LongSupplier leader = () -> trueNanos + (trueNanos - start) / 1_000_000 * partsPerMillion;
    LongSupplier delay = () -> random.nextLong(random.nextInt(5) == 0 ? SECOND / 2 : MILLISECOND);
    ClusterClock clock = newClock();
    clock.follow(leader);

    long previous = clock.nowNanos();
    for (int step = 0; step < 100_000; step++) {
      if (step % 20 == 0) {
        clock.follow(over(delay.getAsLong(), delay.getAsLong(), leader));
      }
      long now = clock.nowNanos();
      assertThat(now).isGreaterThanOrEqualTo(previous);
      assertThat(now).isCloseTo(leader.getAsLong(), within(10 * MILLISECOND));
      previous = now;
      trueNanos += random.nextLong(100 * MILLISECOND);
    }
  }
}
