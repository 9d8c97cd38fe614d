package dev.weir.container;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.io.StringReader;
import java.net.http.HttpHeaders;
import java.util.List;
import org.greenbytes.http.sfv.Parser;

/** What a server answered. */
record Answer(int status, HttpHeaders headers, String body) {
  /** The header's value, or null. None of ours may come twice. */
  String header(String name) {
    List<String> values = headers.allValues(name);
    assertThat(values).as(name).hasSizeLessThan(2);
    return values.isEmpty() ? null : values.get(0);
  }

  long number(String name) {
    assertThat(header(name)).as("%s of %s", name, this).isNotNull();
    return Long.parseLong(header(name));
  }

  long remaining() {
    return number("X-RateLimit-Remaining");
  }

  /** The items of a structured field, as a real parser reads and writes them. */
  List<String> items(String name) {
    return Parser.parseList(header(name)).get().stream().map(item -> item.serialize()).toList();
  }

  JsonObject json() {
    try (var reader = Json.createReader(new StringReader(body))) {
      return reader.readObject();
    }
  }

  List<String> violatedPolicies() {
    return json().getJsonArray("violated-policies").getValuesAs(JsonString::getString);
  }
}
