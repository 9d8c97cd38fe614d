package dev.weir.internal.policy;

import dev.weir.Algorithm;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A named limit, with every default applied.
 *
 * @param rate {@link Rate#UNLIMITED} if only concurrency is limited
 * @param burst empty if it follows the count of the rate or tier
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
    long cost,
    Map<String, Rate> tiers,
    Set<Integer> countStatus,
    Duration ban,
    Mode mode,
    OnFailure onFailure) {}
