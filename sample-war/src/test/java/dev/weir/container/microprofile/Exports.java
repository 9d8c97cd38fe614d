package dev.weir.container.microprofile;

import static dev.weir.arquillian.ServerContainer.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;

/** What the server under test shows over HTTP. */
final class Exports {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Exports() {}

  static List<Sample> metrics() throws Exception {
    return Sample.parse(send("GET", server().uri().resolve("metrics")).body());
  }

  /** Weir's readiness check without its quotes, since Payara writes every value as a string. */
  static String health() throws Exception {
    List<JsonObject> checks =
        json(server().managementUri().resolve("health/ready"))
            .getJsonArray("checks")
            .getValuesAs(JsonObject.class)
            .stream()
            .filter(check -> check.getString("name").equals("weir"))
            .toList();
    assertThat(checks).hasSize(1);
    return checks.get(0).toString().replace("\"", "");
  }

  static JsonObject json(URI uri) throws Exception {
    try (var reader =
        Json.createReader(new StringReader(send("GET", uri, "application/json").body()))) {
      return reader.readObject();
    }
  }

  static HttpResponse<String> send(String method, URI uri) throws Exception {
    return send(method, uri, "text/plain");
  }

  private static HttpResponse<String> send(String method, URI uri, String type) throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(uri)
            .method(method, HttpRequest.BodyPublishers.noBody())
            .header("X-API-Key", "sk_live_0123456789abcdef")
            .header("Accept", type)
            .timeout(PATIENCE)
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  static void eventually(ThrowingRunnable assertion) {
    await().atMost(PATIENCE).untilAsserted(assertion);
  }
}
