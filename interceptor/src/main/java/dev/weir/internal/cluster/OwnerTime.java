package dev.weir.internal.cluster;

import com.hazelcast.core.ReadOnly;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.spi.exception.RetryableHazelcastException;
import dev.weir.internal.store.Shard;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the time on a shard's owner. That is how a client learns it. */
final class OwnerTime implements EntryProcessor<Integer, Shard, Long>, ReadOnly, EmptyMessage {
  private static final long serialVersionUID = 1;

  private final transient ClusterClock clock;

  OwnerTime(ClusterClock clock) {
    this.clock = clock;
  }

  /** A member may be handed shards in the moment between joining and learning the time. */
  static long read(ClusterClock clock) {
    if (!clock.isAgreed()) {
      throw new RetryableHazelcastException("The owner does not know the cluster's time yet");
    }
    return clock.nowNanos();
  }

  @Override
  public Long process(Map.Entry<Integer, Shard> entry) {
    return read(clock);
  }

  @Override
  public @Nullable EntryProcessor<Integer, Shard, Long> getBackupProcessor() {
    return null;
  }

  @Override
  public Kind kind() {
    return Kind.OWNER_TIME;
  }
}
