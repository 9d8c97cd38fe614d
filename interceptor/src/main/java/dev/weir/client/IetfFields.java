package dev.weir.client;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.greenbytes.http.sfv.IntegerItem;
import org.greenbytes.http.sfv.Item;
import org.greenbytes.http.sfv.ListElement;
import org.greenbytes.http.sfv.Parameters;
import org.greenbytes.http.sfv.ParseException;
import org.greenbytes.http.sfv.Parser;

/**
 * {@code RateLimit} and {@code RateLimit-Policy}, as of draft-ietf-httpapi-ratelimit-headers-10.
 */
record IetfFields(List<ListElement<?>> limits, List<ListElement<?>> policies) {
  /** Empty if {@code RateLimit} is malformed or names no remainder. */
  static Optional<IetfFields> parse(String limits, String policies) {
    return Optional.of(new IetfFields(list(limits), list(policies)))
        .filter(
            fields ->
                fields.limits.stream()
                    .anyMatch(limit -> count(limit.getParams(), "r").isPresent()));
  }

  /** The limit that holds the next call back longest. Empty if none of them counts requests. */
  Optional<Quota> tightest() {
    return limits.stream()
        .flatMap(limit -> quota(limit).stream())
        .min(
            Comparator.comparingLong(Quota::remaining)
                .thenComparing(Quota::reset, Comparator.reverseOrder()));
  }

  private Optional<Quota> quota(ListElement<?> limit) {
    Parameters policy =
        policies.stream()
            .filter(candidate -> candidate.get().equals(limit.get()))
            .map(ListElement::getParams)
            .findFirst()
            .orElse(Parameters.EMPTY);
    Item<?> unit = policy.get("qu");
    if (unit != null && !unit.get().equals("requests")) {
      return Optional.empty(); // Bytes are no calls, and a slot is free once its answer is here.
    }
    Optional<Duration> length = count(policy, "w").map(Answer::seconds);
    Optional<Quota.Window> window =
        count(policy, "q").flatMap(calls -> length.map(time -> new Quota.Window(calls, time)));
    Duration reset =
        count(limit.getParams(), "t")
            .map(Answer::seconds)
            .or(() -> length)
            .orElse(Duration.ofSeconds(1));
    return count(limit.getParams(), "r").map(remaining -> new Quota(remaining, reset, window));
  }

  private static Optional<Long> count(Parameters parameters, String name) {
    return parameters.get(name) instanceof IntegerItem item && item.getAsLong() >= 0
        ? Optional.of(item.getAsLong())
        : Optional.empty();
  }

  private static List<ListElement<?>> list(String field) {
    try {
      return Parser.parseList(field).get();
    } catch (ParseException e) {
      return List.of();
    }
  }
}
