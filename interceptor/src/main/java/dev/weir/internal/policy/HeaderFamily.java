package dev.weir.internal.policy;

/** The sets of header fields that can describe a limit. */
public enum HeaderFamily {
  /** {@code X-RateLimit-Limit}, {@code -Remaining} and {@code -Reset}. */
  X_RATELIMIT,
  /** {@code RateLimit} and {@code RateLimit-Policy}. */
  IETF
}
