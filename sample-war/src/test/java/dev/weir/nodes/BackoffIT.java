package dev.weir.nodes;

import static dev.weir.nodes.Calls.atOnce;
import static dev.weir.nodes.Nodes.api;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.client.Backoff;
import dev.weir.harness.Caller;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A good client against the shop's stock check, which allows 20 calls a second. */
class BackoffIT {
  @Test
  void eightThreadsMakeTwoHundredCallsAndFewAreRefused() {
    URI stock = api(0, "stock/kayak");
    try (Client client = ClientBuilder.newClient().register(Backoff.class)) {
      long start = System.nanoTime();

      var statuses = atOnce(Collections.nCopies(8, stock), uri -> callRepeatedly(client, uri));

      double seconds = (System.nanoTime() - start) / 1e9;
      int refused =
          Integer.parseInt(Caller.ANONYMOUS.get(api(0, "probes/stock-refusals")).join().body());
      System.out.printf("200 calls with Backoff: %.1f s, %d attempts refused%n", seconds, refused);
      assertThat(statuses.stream().flatMap(List::stream)).hasSize(200).containsOnly(200);
      assertThat(refused / (200.0 + refused)).isLessThanOrEqualTo(0.05);
    }
  }

  private static List<Integer> callRepeatedly(Client client, URI uri) {
    return IntStream.range(0, 25)
        .mapToObj(
            call -> {
              try (Response answer = client.target(uri).request().get()) {
                return answer.getStatus();
              }
            })
        .toList();
  }
}
