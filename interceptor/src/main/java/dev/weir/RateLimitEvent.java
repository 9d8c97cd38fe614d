package dev.weir;

import java.time.Duration;

/**
 * A CDI event for audit and alerts: a key has started being refused, or has been banned. One node
 * fires it, once per episode and not per call.
 *
 * @param type what happened
 * @param policy the policy's name
 * @param key the key as the dashboard shows it, masked if it may be a secret
 * @param retryAfter how long the key stays refused
 */
public record RateLimitEvent(Type type, String policy, String key, Duration retryAfter) {
  /** What happened to the key. */
  public enum Type {
    /** It ran out of permits or concurrency slots. */
    LIMITED,
    /** It was refused under a policy with a {@code ban}. */
    BANNED
  }
}
