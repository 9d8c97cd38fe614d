package dev.weir.container.microprofile;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One exported value. */
record Sample(String name, Map<String, String> tags, double value) {
  private static final Pattern LINE = Pattern.compile("(?m)^(weir_\\w+)\\{(.*)} (\\S+)$");
  private static final Pattern TAG = Pattern.compile("(\\w+)=\"([^\"]*)\"");

  /** Weir's lines of a page in the Prometheus text format. */
  static List<Sample> parse(String page) {
    return LINE.matcher(page)
        .results()
        .map(
            line ->
                new Sample(
                    line.group(1),
                    TAG.matcher(line.group(2))
                        .results()
                        .collect(Collectors.toMap(tag -> tag.group(1), tag -> tag.group(2))),
                    Double.parseDouble(line.group(3))))
        .toList();
  }

  /** Of the samples with this name that have at least these tags. */
  static List<Double> values(List<Sample> samples, String name, Map<String, String> tags) {
    return samples.stream()
        .filter(it -> it.name().equals(name) && it.tags().entrySet().containsAll(tags.entrySet()))
        .map(Sample::value)
        .toList();
  }
}
