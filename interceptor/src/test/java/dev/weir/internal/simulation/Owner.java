package dev.weir.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.store.Shard;
import java.util.Arrays;

/** A real shard and its backup, on a clock of their own. */
final class Owner {
  /** A multiple of every simulated window, so that fixed windows start at simulated zero. */
  private static final long EPOCH_NANOS = 1_893_456_000_000_000_000L;

  private final World world;
  private Shard primary = new Shard();
  private Shard backup = new Shard();
  private long behindNanos;
  private boolean diverged;

  Owner(World world) {
    this.world = world;
  }

  long clock() {
    return EPOCH_NANOS + world.now() - behindNanos;
  }

  byte[] apply(byte[] batch) {
    byte[] reply = primary.apply(batch, clock());
    diverged |= !Arrays.equals(reply, backup.apply(batch, clock()));
    return reply;
  }

  /** The backup takes over, with a clock that may be behind, and makes a new backup. */
  void failOver(long laterByNanos) {
    primary = backup;
    backup = Shard.fromBytes(primary.toBytes());
    behindNanos += laterByNanos;
  }

  void checkBackup() {
    assertThat(diverged).as("the backup answered differently").isFalse();
  }
}
