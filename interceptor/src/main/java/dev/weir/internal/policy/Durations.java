package dev.weir.internal.policy;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Durations as people type them: {@code 15m}, {@code 15 minutes}, {@code 1h30m}, {@code PT15M}. */
public final class Durations {
  private static final Pattern TERM = Pattern.compile("\\G(\\d+(?:\\.\\d+)?)[\\h]*([a-z]+)\\h*");

  /** From the longest down. The first spelling is the one that is printed. */
  private enum Unit {
    DAY(86_400_000, "d", "day", "days"),
    HOUR(3_600_000, "h", "hr", "hrs", "hour", "hours"),
    MINUTE(60_000, "min", "m", "mins", "minute", "minutes"),
    SECOND(1_000, "s", "sec", "secs", "second", "seconds"),
    MILLISECOND(1, "ms", "msec", "milli", "millis", "millisecond", "milliseconds"),
    WEEK(604_800_000, "w", "week", "weeks");

    private final long nanos;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> spellings;

    Unit(long millis, String... spellings) {
      this.nanos = millis * 1_000_000;
      this.spellings = List.of(spellings);
    }
  }

  private Durations() {}

  /** A duration from zero to {@link Rate#MAX_WINDOW}; any other text throws. */
  public static Duration parse(String text) {
    String typed = text.strip().toLowerCase(Locale.ROOT);
    if (typed.equals("0")) {
      return Duration.ZERO;
    }
    if (typed.matches("\\d+")) {
      throw new IllegalArgumentException(
          "a duration without a unit is ambiguous; expected one such as "
              + typed
              + "s or "
              + typed
              + "ms");
    }
    Duration duration = typed.startsWith("p") ? iso(typed) : sumOfTerms(typed);
    if (duration.isNegative() || duration.compareTo(Rate.MAX_WINDOW) > 0) {
      throw new IllegalArgumentException(
          "expected a duration from 0s to " + format(Rate.MAX_WINDOW));
    }
    return duration;
  }

  /** As {@link #parse}, but of at least {@link Rate#MIN_WINDOW}. */
  public static Duration parsePositive(String text) {
    Duration duration = parse(text);
    if (duration.compareTo(Rate.MIN_WINDOW) < 0) {
      throw new IllegalArgumentException(
          "expected a duration of at least " + format(Rate.MIN_WINDOW));
    }
    return duration;
  }

  /** In the longest unit that divides it, such that {@link #parse} reads it back. */
  public static String format(Duration duration) {
    long nanos = duration.toNanos();
    if (nanos == 0) {
      return "0s";
    }
    for (Unit unit : Unit.values()) {
      if (nanos % unit.nanos == 0) {
        return nanos / unit.nanos + unit.spellings.get(0);
      }
    }
    return duration.toString();
  }

  private static Duration iso(String text) {
    try {
      return Duration.parse(text);
    } catch (DateTimeParseException e) {
      throw unreadable();
    }
  }

  private static Duration sumOfTerms(String text) {
    Numbers.rejectAmbiguous(text);
    BigDecimal nanos = BigDecimal.ZERO;
    int end = 0;
    for (Matcher term = TERM.matcher(text); term.find(); end = term.end()) {
      nanos = nanos.add(new BigDecimal(term.group(1)).multiply(nanosIn(term.group(2))));
    }
    if (end == 0 || end < text.length()) {
      throw unreadable();
    }
    return Duration.ofNanos(nanos.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
  }

  private static BigDecimal nanosIn(String spelling) {
    return Stream.of(Unit.values())
        .filter(unit -> unit.spellings.contains(spelling))
        .map(unit -> BigDecimal.valueOf(unit.nanos))
        .findFirst()
        .orElseThrow(Durations::unreadable);
  }

  private static IllegalArgumentException unreadable() {
    return new IllegalArgumentException(
        "expected a duration in ms, s, min, h, d or w, such as 500ms, 15min or 30d");
  }
}
