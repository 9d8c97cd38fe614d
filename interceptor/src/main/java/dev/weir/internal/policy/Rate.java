package dev.weir.internal.policy;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** So many permits per window. */
public record Rate(long count, Duration window) {
  public static final Rate UNLIMITED = new Rate(Long.MAX_VALUE, Duration.ofSeconds(1));

  /** Within these bounds the algorithms' arithmetic cannot overflow. */
  public static final long MAX_COUNT = 1_000_000_000_000_000L;

  public static final Duration MIN_WINDOW = Duration.ofMillis(1);
  public static final Duration MAX_WINDOW = Duration.ofDays(366);

  private static final Pattern SHAPE =
      Pattern.compile("(.+?)\\h*(?:r|reqs?|requests?|calls?|permits?)?\\h*(?:/|per|every)\\h*(.+)");

  /**
   * Reads {@code 100/min}, {@code 5/15min}, {@code 10 per second} or {@code unlimited}.
   *
   * @throws IllegalArgumentException saying what was expected
   */
  public static Rate parse(String text) {
    String typed = text.strip().toLowerCase(Locale.ROOT);
    if (typed.equals("unlimited")) {
      return UNLIMITED;
    }
    Matcher rate = SHAPE.matcher(typed);
    if (!rate.matches()) {
      throw new IllegalArgumentException(
          (typed.matches("\\d+") ? "a rate without a window is ambiguous; " : "")
              + "expected a rate such as 100/min, 5/15min or unlimited");
    }
    String window = rate.group(2);
    boolean unitAlone = window.matches("[a-z]+");
    return new Rate(
        Numbers.parse(rate.group(1), 1, MAX_COUNT),
        Durations.parsePositive(unitAlone ? "1" + window : window));
  }

  public boolean unlimited() {
    return count == Long.MAX_VALUE;
  }

  /** The text that {@link #parse} reads back, such as {@code 100/min}. */
  @Override
  public String toString() {
    return unlimited()
        ? "unlimited"
        : count + "/" + Durations.format(window).replaceFirst("^1(?=[a-z])", "");
  }
}
