package dev.weir.internal.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A pattern such as {@code POST /api/login}, relative to the context root.
 *
 * @param method empty for any
 * @param segments decoded; a star stands for any text within a segment, two for any segments
 */
public record PathPattern(Optional<String> method, List<String> segments) {
  static final String ANY_SEGMENTS = "**";

  private static final Pattern SHAPE =
      Pattern.compile("(?:([A-Za-z]+)\\h+)?([^\\s?#;]*/[^\\s?#;]*)");
  private static final List<String> METHODS =
      List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "QUERY");

  public static PathPattern parse(String text) {
    Matcher pattern = SHAPE.matcher(text);
    if (!pattern.matches() || text.contains("://")) {
      throw new IllegalArgumentException(
          "expected a path such as /api/** or POST /api/login, not " + text);
    }
    Optional<String> method =
        Optional.ofNullable(pattern.group(1)).map(name -> name.toUpperCase(Locale.ROOT));
    if (method.isPresent() && !METHODS.contains(method.get())) {
      throw new IllegalArgumentException(
          "expected a method of " + METHODS + ", not " + method.get());
    }
    List<String> segments =
        Stream.of(pattern.group(2).split("/"))
            .filter(segment -> !segment.isEmpty())
            .map(PathPattern::segment)
            .toList();
    // With two, matching a long path could take quadratic time.
    if (Collections.frequency(segments, ANY_SEGMENTS) > 1) {
      throw new IllegalArgumentException("expected at most one ** in " + text);
    }
    return new PathPattern(method, segments);
  }

  /** HEAD counts as GET, since it runs the GET method. */
  boolean covers(String httpMethod) {
    return method.isEmpty()
        || method.get().equalsIgnoreCase(httpMethod)
        || (method.get().equals("GET") && httpMethod.equalsIgnoreCase("HEAD"));
  }

  @Override
  public String toString() {
    return method.map(name -> name + " /").orElse("/") + String.join("/", segments);
  }

  private static String segment(String text) {
    String glob = text.replaceAll("\\{[\\w.-]+}", "*");
    if (!glob.matches("\\*\\*|[^*{}]*\\*?[^*{}]*") || glob.matches(".*%(?!\\p{XDigit}{2}).*")) {
      throw new IllegalArgumentException(
          "expected ** or URL text with at most one * or {name} as a segment, not " + text);
    }
    return URLDecoder.decode(glob.replace("+", "%2B"), UTF_8);
  }
}
