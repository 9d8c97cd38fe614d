package dev.weir.internal.policy;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Who a policy counts: one part, or several joined with {@code +}. */
public record KeySpec(List<KeyPart> parts) {
  public static final KeySpec CALLER = parse("caller");

  public static KeySpec parse(String text) {
    var spec = new KeySpec(Stream.of(text.split("\\+", -1)).map(KeyPart::parse).toList());
    if (spec.parts.size() > 1 && spec.has(KeySource.GLOBAL)) {
      throw new IllegalArgumentException(
          "expected global alone, as it adds nothing to another key");
    }
    return spec;
  }

  /** A value as it stands between pluses, such that no other values join to the same text. */
  public static String escape(String value) {
    return value.indexOf('+') < 0 && value.indexOf('\\') < 0
        ? value
        : value.replace("\\", "\\\\").replace("+", "\\+");
  }

  /**
   * One value for each part. It also reads values that were joined without escapes, such as {@code
   * ann+news@example.org+atlas}: the first part that can hold a plus gets the surplus.
   *
   * @throws IllegalArgumentException if there are fewer values than parts
   */
  public List<String> split(String joined) {
    if (parts.size() == 1) {
      return List.of(joined);
    }
    List<String> values = unescape(joined);
    int surplus = values.size() - parts.size();
    if (surplus < 0) {
      throw new IllegalArgumentException(
          "expected " + parts.size() + " values joined with + for the key " + this);
    }
    int first = parts.get(0).source() == KeySource.IP ? 1 : 0;
    List<String> pieces = values.subList(first, first + surplus + 1);
    String whole = String.join("+", pieces);
    pieces.clear();
    values.add(first, whole);
    return values;
  }

  public boolean has(KeySource source) {
    for (KeyPart part : parts) {
      if (part.source() == source) {
        return true;
      }
    }
    return false;
  }

  /** The text that {@link #parse} reads back. */
  @Override
  public String toString() {
    return parts.stream().map(KeyPart::toString).collect(joining("+"));
  }

  /** The values that were {@linkplain #escape escaped} and joined with pluses. */
  public static List<String> unescape(String joined) {
    List<String> values = new ArrayList<>();
    var value = new StringBuilder();
    for (int i = 0; i < joined.length(); i++) {
      char c = joined.charAt(i);
      if (c == '\\' && (joined.startsWith("+", i + 1) || joined.startsWith("\\", i + 1))) {
        value.append(joined.charAt(++i));
      } else if (c == '+') {
        values.add(value.toString());
        value.setLength(0);
      } else {
        value.append(c);
      }
    }
    values.add(value.toString());
    return values;
  }
}
