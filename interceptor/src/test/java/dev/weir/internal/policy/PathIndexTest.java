package dev.weir.internal.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.config.ConfigurationReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathIndexTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /api/**              | GET    | /api                | true
          /api/**              | DELETE | /api/a/b/c          | true
          /api/**              | GET    | /apis/a             | false
          api/**               | GET    | /api/a              | true
          /**                  | GET    | /                   | true
          /                    | GET    | /a                  | false
          /api/login/          | GET    | //api//login//      | true
          /api/login           | GET    | /api/Login          | false
          post /api/login      | POST   | /api/login          | true
          POST /api/login      | GET    | /api/login          | false
          GET /a               | HEAD   | /a                  | true
          HEAD /a              | GET    | /a                  | false
          /api/orders/*/pdf    | GET    | /api/orders/7/pdf   | true
          /api/orders/*/pdf    | GET    | /api/orders/7/8/pdf | false
          /api/orders/{id}/pdf | GET    | /api/orders/7/pdf   | true
          /**/*.pdf            | GET    | /a/b/c.pdf          | true
          /a*a                 | GET    | /a                  | false
          /caf%C3%A9/a+b       | GET    | /café/a+b           | true
          /a/**, /a/b, GET /** | GET    | /a/b                | true
          """)
  void coversARequestOnceOrNotAtAll(String paths, String method, String path, boolean covered) {
    PathIndex index = index(Map.of("p.rate", "1/s", "p.paths", paths));

    assertThat(match(index, method, path)).hasSize(covered ? 1 : 0);
  }

  @Test
  void anExclusionHoldsForItsOwnPolicyAndMethod() {
    PathIndex index =
        index(
            Map.of(
                "a.rate",
                "1/s",
                "a.paths",
                "/**",
                "a.exclude-paths",
                "GET /health",
                "b.rate",
                "1/s",
                "b.paths",
                "/**"));

    assertThat(match(index, "GET", "/health")).containsExactly("b");
    assertThat(match(index, "HEAD", "/health")).containsExactly("b");
    assertThat(match(index, "POST", "/health")).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void isEmptyWithoutPaths() {
    assertThat(index(Map.of("a.rate", "1/s")).isEmpty()).isTrue();
    assertThat(index(Map.of("a.rate", "1/s", "a.paths", "/a")).isEmpty()).isFalse();
  }

  @Test
  void agreesWithTryingTwoHundredPoliciesInTurn() {
    var random = new Random(2);
    Map<String, String> properties = new HashMap<>();
    for (int i = 0; i < 200; i++) {
      properties.put(i + ".rate", "1/s");
      properties.put(i + ".paths", pattern(random));
      properties.put(i + ".exclude-paths", pattern(random));
    }
    PathIndex index = index(properties);
    Map<String, Pattern> expressions = new HashMap<>();
    properties.forEach((name, glob) -> expressions.put(name, expression(glob)));

    for (int i = 0; i < 300; i++) {
      String path = path(random, 5, "a", "b", "ab");
      List<String> expected =
          IntStream.range(0, 200)
              .mapToObj(Integer::toString)
              .filter(name -> expressions.get(name + ".paths").matcher(path).matches())
              .filter(name -> !expressions.get(name + ".exclude-paths").matcher(path).matches())
              .toList();
      assertThat(match(index, "GET", path)).as(path).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private static Pattern expression(String glob) {
    return Pattern.compile(glob.replace("/**", "(/.+)?").replace("*", "[^/]*"));
  }

  private static String pattern(Random random) {
    String[] segments = {"a", "b", "*", "a*", "*b"};
    return path(random, 2, segments)
        + (random.nextBoolean() ? "/**" : "/a")
        + path(random, 2, segments);
  }

  private static String path(Random random, int longest, String... segments) {
    return random
        .ints(random.nextInt(longest + 1), 0, segments.length)
        .mapToObj(i -> "/" + segments[i])
        .collect(joining());
  }

  private static PathIndex index(Map<String, String> attributes) {
    Map<String, String> properties = new HashMap<>();
    attributes.forEach((name, value) -> properties.put("ratelimit.policy." + name, value));
    return new PathIndex(ConfigurationReader.of(properties).read());
  }

  private static List<String> match(PathIndex index, String method, String path) {
    return index.match(method, List.of(path.split("/", -1))).stream().map(Policy::name).toList();
  }
}
