package dev.weir.internal.store;

import org.jspecify.annotations.Nullable;

/** The owner's answer to a {@link Command.Take}. */
public sealed interface Answer {
  Level level();

  /** Whether this decides nothing yet. */
  default boolean awaitsLeases() {
    return this instanceof Refused refused && refused.cause() == Cause.LEASED_OUT;
  }

  /**
   * The permits are taken.
   *
   * @param waitNanos until the call's turn
   * @param reserved whether the charge still has to be settled
   */
  record Granted(
      Level level, long waitNanos, Receipt receipt, boolean reserved, @Nullable Advance lease)
      implements Answer {}

  /** Permits taken in advance, which the node may spend for {@code nanos} from when it asked. */
  record Advance(long permits, long nanos, Receipt receipt) {}

  /** A call that only looked would have passed. */
  record Room(Level level) implements Answer {}

  /**
   * Nothing was taken.
   *
   * @param waitNanos until the call would pass without waiting
   * @param firm whether only time, and no call in flight, is expected to change this
   * @param startsEpisode whether the key was not being refused in this way before
   */
  record Refused(Level level, Cause cause, long waitNanos, boolean firm, boolean startsEpisode)
      implements Answer {}

  /** Why nothing was taken. */
  enum Cause {
    NO_PERMITS,
    /** The permits that are missing are out on lease and may come back unspent: ask again. */
    LEASED_OUT,
    NO_SLOT,
    BANNED
  }
}
