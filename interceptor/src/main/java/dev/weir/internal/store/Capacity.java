package dev.weir.internal.store;

import java.util.OptionalLong;

/** How much may be held before new keys share overflow allowances. */
public record Capacity(long keys, long bytes) {
  private static final long UNBOUNDED = Long.MAX_VALUE / 2;

  static final Capacity UNLIMITED = new Capacity(UNBOUNDED, UNBOUNDED);

  /** A node's capacity: so many keys, or else what fits in a tenth of its heap. */
  public static Capacity ofNode(OptionalLong maxKeys) {
    return maxKeys.isPresent()
        ? new Capacity(maxKeys.getAsLong(), UNBOUNDED)
        : new Capacity(UNBOUNDED, Runtime.getRuntime().maxMemory() / 10);
  }

  /** One shard's part, where each shard is held by an owner and a backup among so many nodes. */
  Capacity perShard(int nodes) {
    int held = Math.min(Shard.COUNT, (2 * Shard.COUNT + nodes - 1) / nodes);
    return new Capacity(Math.max(1, keys / held), bytes / held);
  }
}
