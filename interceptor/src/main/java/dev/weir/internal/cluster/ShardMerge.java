package dev.weir.internal.cluster;

import com.hazelcast.spi.merge.MergingValue;
import com.hazelcast.spi.merge.SplitBrainMergePolicy;
import dev.weir.internal.store.Shard;
import org.jspecify.annotations.Nullable;

/** Joins both sides' copies of a shard when a split heals. Hazelcast would drop one of them. */
final class ShardMerge
    implements SplitBrainMergePolicy<Shard, MergingValue<Shard>, Shard>, EmptyMessage {

  @Override
  public Shard merge(MergingValue<Shard> merging, @Nullable MergingValue<Shard> existing) {
    if (existing == null) {
      return merging.getDeserializedValue();
    }
    Shard shard = existing.getDeserializedValue();
    shard.merge(merging.getDeserializedValue());
    return shard;
  }

  @Override
  public Kind kind() {
    return Kind.SHARD_MERGE;
  }
}
