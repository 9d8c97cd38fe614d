package dev.weir.internal.policy;

import java.time.Duration;
import java.util.OptionalLong;

/**
 * The settings that are not part of a policy.
 *
 * @param maxKeys empty for what fits in a tenth of the heap
 */
public record Settings(
    boolean enabled,
    Duration reload,
    OptionalLong maxKeys,
    int maxWaiting,
    ClusterSettings cluster) {}
