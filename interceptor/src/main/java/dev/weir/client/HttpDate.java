package dev.weir.client;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/** The three date formats that RFC 9110 tells a recipient to accept. */
final class HttpDate {
  private static final DateTimeFormatter FORMATS =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendOptional(DateTimeFormatter.RFC_1123_DATE_TIME)
          .appendPattern("[EEEE, dd-MMM-yy HH:mm:ss 'GMT'][EEE MMM ppd HH:mm:ss yyyy]")
          .toFormatter(Locale.US)
          .withZone(ZoneOffset.UTC);

  private HttpDate() {}

  static Optional<Instant> parse(String text) {
    try {
      return Optional.of(FORMATS.parse(text.strip(), Instant::from));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
