package dev.weir.internal.key;

import dev.weir.internal.policy.Policy;
import org.jspecify.annotations.Nullable;

/**
 * What one policy asks of one call.
 *
 * @param key null if the call has no usable key and the policy refuses such calls
 * @param tier one of the policy's tiers, or null for its own rate
 */
public record Charge(Policy policy, @Nullable Key key, @Nullable String tier, long cost) {}
