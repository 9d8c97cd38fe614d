package dev.weir.internal.engine;

import dev.weir.internal.policy.Policy;
import dev.weir.internal.policy.Rate;

/**
 * One policy's answer to a call. Where the policy limits both rate and concurrency, the numbers
 * describe the one that refused, or else the one with less left.
 *
 * @param rate the rate that applied, after tiers and overrides
 * @param limit the most that {@code remaining} can be
 * @param resetNanos until {@code remaining} next rises; on a refusal, until the call would pass
 */
public record Verdict(
    Policy policy, Rate rate, Outcome outcome, long limit, long remaining, long resetNanos) {

  public boolean allowed() {
    return outcome == Outcome.ALLOWED;
  }
}
