package dev.weir;

import java.time.Duration;
import java.util.List;

/** The answer to one request for permits. Thread-safe. */
public interface Decision extends AutoCloseable {
  /** Whether the call may go ahead. */
  boolean allowed();

  /** The permits left in the policy that has the least; {@link Long#MAX_VALUE} if none limits. */
  long remaining();

  /** How long until the policies that refused have room; zero if the call is allowed. */
  Duration retryAfter();

  /** The names of the policies that refused; empty if the call is allowed. */
  List<String> violatedPolicies();

  /**
   * Gives back the permits that have not come back by themselves. Only the first call counts.
   * Blocks for at most {@code ratelimit.cluster.timeout}.
   */
  void refund();

  /**
   * Ends the call: releases its concurrency slots and makes permits that a {@code count-status}
   * policy reserved a settled charge. Never refunds. Only the first call counts.
   */
  @Override
  void close();
}
