package dev.weir;

/** How a policy spreads its permits over time. */
public enum Algorithm {
  /**
   * A permit is free again one window after it was taken. Above 100 permits it may come back up to
   * 1% of the window late, never early.
   */
  SLIDING_WINDOW,

  /** Windows start at multiples of their length since the epoch (UTC). */
  FIXED_WINDOW,

  /** Starts full with {@code burst} permits and refills continuously. */
  TOKEN_BUCKET,

  /** Calls leave evenly spaced. One waits for its turn if that is at most {@code max-wait} away. */
  LEAKY_BUCKET
}
