package dev.weir.internal.config;

import static java.util.stream.Collectors.joining;

import dev.weir.Algorithm;
import dev.weir.RateLimit;
import dev.weir.internal.policy.Durations;
import dev.weir.internal.policy.Exemptions;
import dev.weir.internal.policy.KeyPart;
import dev.weir.internal.policy.KeySpec;
import dev.weir.internal.policy.MissingKey;
import dev.weir.internal.policy.Mode;
import dev.weir.internal.policy.Numbers;
import dev.weir.internal.policy.OnFailure;
import dev.weir.internal.policy.PathPattern;
import dev.weir.internal.policy.Rate;
import dev.weir.internal.policy.TierRule;
import dev.weir.internal.policy.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every attribute of a policy: its name, how it is read, and its member of the annotation. */
final class Attributes {
  private static final List<Property<?>> ALL = new ArrayList<>();

  static final Property<Rate> RATE =
      declare(Property.of("rate", Rate::parse).annotated(RateLimit::value));
  static final Property<Algorithm> ALGORITHM =
      declare(Property.choice("algorithm", Algorithm.class).annotated(Attributes::algorithm));
  static final Property<Long> BURST =
      declare(
          Property.number("burst", 1, Rate.MAX_COUNT)
              .annotated(limit -> unlessZero(limit.burst())));
  static final Property<Duration> MAX_WAIT =
      declare(Property.of("max-wait", Durations::parse).annotated(RateLimit::maxWait));
  static final Property<Long> CONCURRENCY =
      declare(
          Property.number("concurrency", 1, Integer.MAX_VALUE)
              .annotated(limit -> unlessZero(limit.concurrency())));
  static final Property<KeySpec> KEY =
      declare(Property.of("key", KeySpec::parse).annotated(RateLimit::key));
  static final Property<Long> COST =
      declare(
          Property.number("cost", 1, Rate.MAX_COUNT).annotated(limit -> unlessZero(limit.cost())));
  static final Property<Boolean> IGNORE_CASE = declare(Property.flag("ignore-case"));
  static final Property<List<PathPattern>> PATHS =
      declare(Property.list("paths", PathPattern::parse));
  static final Property<List<PathPattern>> EXCLUDE_PATHS =
      declare(Property.list("exclude-paths", PathPattern::parse));
  static final Property<MissingKey> MISSING_KEY =
      declare(Property.choice("missing-key", MissingKey.class));
  static final Property<Map<String, Rate>> TIERS = declare(Property.of("tiers", Attributes::tiers));
  static final Property<Optional<KeyPart>> TIER_BY =
      declare(Property.of("tier-by", TierRule::parseBy));
  static final Property<Set<Integer>> COUNT_STATUS =
      declare(Property.of("count-status", Attributes::statuses));
  static final Property<Duration> BAN = declare(Property.of("ban", Durations::parse));
  static final Property<Exemptions> EXEMPT =
      declare(Property.of("exempt", Exemptions::parse).concealed());
  static final Property<Mode> MODE = declare(Property.choice("mode", Mode.class));
  static final Property<OnFailure> ON_FAILURE =
      declare(Property.choice("on-failure", OnFailure.class));
  static final Property<Boolean> SHOW_KEYS = declare(Property.flag("show-keys"));

  private Attributes() {}

  static List<Property<?>> all() {
    return Collections.unmodifiableList(ALL);
  }

  private static <T> Property<T> declare(Property<T> attribute) {
    ALL.add(attribute);
    return attribute;
  }

  private static String algorithm(RateLimit annotation) {
    return Stream.of(annotation.algorithm()).map(Words::of).collect(joining(", "));
  }

  private static String unlessZero(long member) {
    return member == 0 ? "" : Long.toString(member);
  }

  private static Map<String, Rate> tiers(String text) {
    // Before the split, which would cut 1,000/min in two.
    Numbers.rejectAmbiguous(text);
    Map<String, Rate> tiers = new LinkedHashMap<>();
    for (String tier : Words.list(text)) {
      int equals = tier.lastIndexOf('=');
      if (equals < 1 || tier.indexOf('=') != equals) {
        throw new IllegalArgumentException(
            "expected tiers such as pro=1000/min, internal=unlimited");
      }
      String name = tier.substring(0, equals).strip();
      if (tiers.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
        throw new IllegalArgumentException("expected the tier " + name + " only once");
      }
      tiers.put(name, Rate.parse(tier.substring(equals + 1)));
    }
    return Collections.unmodifiableMap(tiers);
  }

  private static Set<Integer> statuses(String text) {
    Set<Integer> statuses = new HashSet<>();
    for (String item : Words.list(text.toLowerCase(Locale.ROOT))) {
      if (!item.matches("[1-5](\\d\\d|xx)")) {
        throw new IllegalArgumentException("expected HTTP statuses such as 401, 403 or 2xx");
      }
      IntStream.rangeClosed(
              Integer.parseInt(item.replace('x', '0')), Integer.parseInt(item.replace('x', '9')))
          .forEach(statuses::add);
    }
    return Set.copyOf(statuses);
  }
}
