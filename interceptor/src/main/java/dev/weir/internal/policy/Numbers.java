package dev.weir.internal.policy;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whole numbers as people type them. */
public final class Numbers {
  private static final Pattern WHOLE = Pattern.compile("\\d+|\\d{1,3}([_\\h]\\d{3}){1,6}");
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d*[.,]\\d{3}(?!\\d)");

  private Numbers() {}

  public static long parse(String text, long min, long max) {
    rejectAmbiguous(text);
    if (WHOLE.matcher(text).matches()) {
      var number = new BigInteger(text.replaceAll("\\D", ""));
      if (number.bitLength() < Long.SIZE
          && number.longValue() >= min
          && number.longValue() <= max) {
        return number.longValue();
      }
    }
    throw new IllegalArgumentException("expected a whole number from " + min + " to " + max);
  }

  /** Throws if the text holds a number such as 1,000: one to some readers, a thousand to others. */
  public static void rejectAmbiguous(String text) {
    Matcher number = AMBIGUOUS.matcher(text);
    if (number.find()) {
      throw new IllegalArgumentException(
          number.group()
              + " is ambiguous, as its separator may mark thousands or decimals;"
              + " expected digits alone, such as 1000");
    }
  }
}
