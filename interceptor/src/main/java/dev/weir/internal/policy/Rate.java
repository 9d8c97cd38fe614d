package dev.weir.internal.policy;

import java.time.Duration;

/** So many permits per window. */
public record Rate(long count, Duration window) {
  public static final Rate UNLIMITED = new Rate(Long.MAX_VALUE, Duration.ofSeconds(1));

  /** Within these bounds the algorithms' arithmetic cannot overflow. */
  public static final long MAX_COUNT = 1_000_000_000_000_000L;

  public static final Duration MIN_WINDOW = Duration.ofMillis(1);
  public static final Duration MAX_WINDOW = Duration.ofDays(366);

  public boolean unlimited() {
    return count == Long.MAX_VALUE;
  }
}
