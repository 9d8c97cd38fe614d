package dev.weir.internal.policy;

/** Whether {@code X-RateLimit-Reset} counts seconds from now or from the epoch. */
public enum ResetHeader {
  SECONDS,
  EPOCH
}
