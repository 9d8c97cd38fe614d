package dev.weir.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** Checks a pace in the one direction that a busy machine cannot disturb. */
final class Pace {
  /** The nodes wait on the cluster's clock; the calls are stamped by the wall clock. */
  private static final long CLOCK_TOLERANCE_MILLIS = 40;

  private Pace() {}

  /** Of calls that were all made after {@code startMillis}, none left before its turn. */
  static void assertNoCallIsEarly(List<Long> leftAtMillis, long startMillis, long gapMillis) {
    List<Long> sorted = leftAtMillis.stream().sorted().toList();
    for (int turn = 0; turn < sorted.size(); turn++) {
      assertThat(sorted.get(turn) - startMillis)
          .as("milliseconds until turn %d", turn)
          .isGreaterThanOrEqualTo(turn * gapMillis - CLOCK_TOLERANCE_MILLIS);
    }
  }
}
