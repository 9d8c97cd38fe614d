package dev.weir.client;

import jakarta.ws.rs.core.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a response says about rate limits. A field that cannot be read counts as absent.
 *
 * @param headers gives a field's lines joined by commas, or null
 * @param received by this machine's clock
 */
record Answer(int status, Function<String, @Nullable String> headers, Instant received) {
  /** So that one mistaken header cannot shut a client out until it is restarted. */
  private static final Duration LONGEST_WAIT = Duration.ofDays(1);

  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final List<String> PREFIXES =
      List.of("X-RateLimit-", "RateLimit-", "X-Rate-Limit-");

  /** The first of a list, since a proxy may repeat the field. */
  private static final Pattern NUMBER = Pattern.compile("\\s*(\\d+(?:\\.\\d+)?)\\s*(?:,.*)?");

  /** No window lasts these 31 years, and no reset is due before 2001. */
  private static final double FIRST_EPOCH_SECOND = 1e9;

  boolean isRefusal() {
    return status == 429 || (status == 503 && header(HttpHeaders.RETRY_AFTER).isPresent());
  }

  /** How long a refusal asks for. If it does not say: the guess, or a later reset. */
  Duration waitAtLeast(Duration guess) {
    return number(HttpHeaders.RETRY_AFTER)
        .map(Answer::seconds)
        .or(() -> date(HttpHeaders.RETRY_AFTER).map(at -> between(sent(), at)))
        .or(
            () ->
                quota()
                    .filter(quota -> quota.remaining() == 0)
                    .map(Quota::reset)
                    .filter(reset -> reset.compareTo(guess) > 0))
        .orElse(guess);
  }

  Optional<Quota> quota() {
    if (number("Age").orElse(0.0) > 0) {
      return Optional.empty(); // A cache answered, with the numbers of another time or caller.
    }
    Optional<IetfFields> ietf =
        header("RateLimit")
            .flatMap(limits -> IetfFields.parse(limits, header("RateLimit-Policy").orElse("")));
    if (ietf.isPresent()) {
      return ietf.get().tightest();
    }
    return PREFIXES.stream().flatMap(prefix -> trio(prefix).stream()).findFirst();
  }

  private Optional<Quota> trio(String prefix) {
    return number(prefix + "Remaining")
        .map(left -> new Quota(left.longValue(), reset(prefix + "Reset"), Optional.empty()));
  }

  private Duration reset(String name) {
    return number(name)
        .map(value -> value < FIRST_EPOCH_SECOND ? seconds(value) : untilEpoch(value))
        .orElse(SECOND);
  }

  private Duration untilEpoch(double value) {
    double millis = value < FIRST_EPOCH_SECOND * 1000 ? value * 1000 : value;
    // Date has whole seconds only. Our clock is finer, as long as it agrees.
    Instant sent = sent();
    boolean agrees = received.getEpochSecond() == sent.getEpochSecond();
    return between(agrees ? received : sent, Instant.ofEpochMilli((long) millis));
  }

  /** By the server's clock, which may differ from ours. */
  private Instant sent() {
    return date(HttpHeaders.DATE).orElse(received);
  }

  private Optional<Instant> date(String name) {
    return header(name).flatMap(HttpDate::parse);
  }

  private Optional<Double> number(String name) {
    return header(name)
        .map(NUMBER::matcher)
        .filter(Matcher::matches)
        .map(number -> Double.valueOf(number.group(1)));
  }

  private Optional<String> header(String name) {
    return Optional.ofNullable(headers.apply(name));
  }

  private static Duration between(Instant from, Instant to) {
    return seconds((to.toEpochMilli() - from.toEpochMilli()) / 1000.0);
  }

  /** From zero to the longest wait. */
  static Duration seconds(double seconds) {
    return Duration.ofMillis(
        Math.round(Math.max(0, Math.min(seconds, (double) LONGEST_WAIT.toSeconds())) * 1000));
  }
}
