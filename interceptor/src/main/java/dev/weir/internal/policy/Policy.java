package dev.weir.internal.policy;

import dev.weir.Algorithm;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A named limit, with every default applied.
 *
 * @param rate {@link Rate#UNLIMITED} if only concurrency is limited
 * @param burst empty if it follows the count of the rate or tier
 * @param configuredCost wins over the cost on an annotation, which holds for its method alone
 * @param tiers in the order listed
 * @param countStatus the answers that are charged; empty for all
 * @param ban zero for none
 */
public record Policy(
    String name,
    Rate rate,
    Algorithm algorithm,
    OptionalLong burst,
    Duration maxWait,
    OptionalInt concurrency,
    OptionalLong configuredCost,
    Map<String, Rate> tiers,
    Set<Integer> countStatus,
    Duration ban,
    Mode mode,
    OnFailure onFailure,
    KeyRule keys,
    TierRule tierRule,
    List<PathPattern> paths,
    List<PathPattern> excludePaths) {

  /** The permits that a call takes unless it names a cost of its own. */
  public long cost() {
    return configuredCost.orElse(1);
  }

  /** The most permits that a key has at once under its rate or a tier's. */
  public long sizeAt(Rate applied) {
    return burst.orElse(applied.count());
  }

  /** The largest cost that could pass. A leaky bucket grants any: the next call waits longer. */
  public long dearestAt(Rate applied) {
    return applied.unlimited() || algorithm == Algorithm.LEAKY_BUCKET
        ? Rate.MAX_COUNT
        : sizeAt(applied);
  }

  /** Whether its key or tier can be known only after authentication. */
  public boolean needsIdentity() {
    for (KeyPart part : keys.spec().parts()) {
      if (part.source().needsIdentity()) {
        return true;
      }
    }
    return !tiers.isEmpty();
  }

  /** Whether its key can be known only once the method's arguments are. */
  public boolean needsArguments() {
    return keys.spec().has(KeySource.ARG);
  }

  /** The names of the beans that find its key or tier. */
  public Set<String> resolvers() {
    return Stream.concat(keys.spec().parts().stream(), tierRule.by().stream())
        .filter(part -> part.source() == KeySource.BEAN)
        .map(KeyPart::name)
        .collect(Collectors.toUnmodifiableSet());
  }

  /** The rule in words, without its name and without any exempt value. */
  public String describe() {
    return Description.of(this);
  }
}
