package dev.weir.internal.engine;

/** What one policy made of a call. */
public enum Outcome {
  ALLOWED,
  /** No permit is left, or no place to wait for one. */
  LIMITED,
  /** No concurrency slot is free. */
  BUSY,
  BANNED,
  BLOCKED,
  /** The call has no key, and {@code missing-key} says to refuse it. */
  NO_KEY,
  /** The cluster did not answer, and {@code on-failure} says to refuse. */
  UNAVAILABLE
}
