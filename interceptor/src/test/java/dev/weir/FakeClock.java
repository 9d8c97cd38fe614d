package dev.weir;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** A clock that tests move. It starts on a whole day. */
public final class FakeClock implements InstantSource {
  public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private volatile Instant now = START;

  @Override
  public Instant instant() {
    return now;
  }

  public void advance(Duration by) {
    now = now.plus(by);
  }

  public void set(Instant to) {
    now = to;
  }

  public long nanos() {
    return Duration.between(Instant.EPOCH, now).toNanos();
  }
}
