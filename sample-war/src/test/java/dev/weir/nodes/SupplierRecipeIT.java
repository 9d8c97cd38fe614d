package dev.weir.nodes;

import static dev.weir.nodes.Calls.inParallel;
import static dev.weir.nodes.Nodes.api;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.harness.Caller;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.StringReader;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every five seconds, an EJB timer on each node asks the supplier for twelve prices. */
class SupplierRecipeIT {
  private static final long ROUND_MILLIS = 5000;

  @Test
  void timersOnTwoNodesMakeTenCallsASecondBetweenThem() {
    long lastRound = roundOf(Collections.max(quoteTimes()));

    List<Long> quotes =
        await()
            .atMost(Duration.ofMinutes(2))
            .pollInterval(Duration.ofMillis(1100))
            .until(SupplierRecipeIT::quoteTimes, times -> areOfOneRoundAfter(lastRound, times));

    assertThat(quotes).hasSize(24);
    Pace.assertNoCallIsEarly(quotes, roundOf(quotes.get(0)), 100);
  }

  private static boolean areOfOneRoundAfter(long lastRound, List<Long> times) {
    long round = roundOf(times.get(0));
    return round > lastRound && times.stream().allMatch(time -> roundOf(time) == round);
  }

  private static long roundOf(long millis) {
    return millis - millis % ROUND_MILLIS;
  }

  private static List<Long> quoteTimes() {
    return inParallel(2, call -> Caller.at("198.51.100." + call).get(api(call, "catalogue")))
        .stream()
        .map(answer -> Json.createReader(new StringReader(answer.body())).readArray())
        .flatMap(products -> products.getValuesAs(JsonObject.class).stream())
        .map(product -> Instant.parse(product.getString("quotedAt")).toEpochMilli())
        .toList();
  }
}
