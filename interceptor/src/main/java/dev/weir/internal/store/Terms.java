package dev.weir.internal.store;

import dev.weir.internal.algorithm.Rule;
import org.jspecify.annotations.Nullable;

/**
 * What a key's owner must know of a policy to decide a call.
 *
 * @param policy a hash of the policy's name, which keeps its overflow allowances apart
 * @param rule null if the rate is unlimited
 * @param concurrency zero for any number
 * @param banNanos zero for no ban
 */
public record Terms(int policy, @Nullable Rule rule, int concurrency, long banNanos) {
  public long maxWaitNanos() {
    return rule == null ? 0 : rule.maxWaitNanos();
  }

  /** One node's part of the terms, large enough for one call. */
  public Terms share(int nodes, long cost) {
    return new Terms(
        policy,
        rule == null ? null : rule.share(nodes, cost),
        concurrency == 0 ? 0 : Math.max(1, concurrency / nodes),
        banNanos);
  }
}
