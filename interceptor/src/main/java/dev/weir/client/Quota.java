package dev.weir.client;

import java.time.Duration;
import java.util.Optional;

/**
 * What an answer says is left.
 *
 * @param reset until {@code remaining} rises, rounded up to a second
 * @param window the policy behind it, if the server tells
 */
record Quota(long remaining, Duration reset, Optional<Window> window) {
  /** So many calls in so much time. */
  record Window(long calls, Duration length) {}
}
