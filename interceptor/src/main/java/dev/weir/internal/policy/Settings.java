package dev.weir.internal.policy;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The settings that are not part of a policy.
 *
 * @param maxKeys empty for what fits in a tenth of the heap
 * @param headers empty for none
 */
public record Settings(
    boolean enabled,
    Duration reload,
    OptionalLong maxKeys,
    int maxWaiting,
    ClusterSettings cluster,
    AddressSettings addresses,
    Set<HeaderFamily> headers,
    ResetHeader resetHeader) {}
