package dev.weir.internal.cluster;

import com.hazelcast.config.InMemoryFormat;
import com.hazelcast.config.MapConfig;
import com.hazelcast.config.MergePolicyConfig;
import com.hazelcast.config.MetadataPolicy;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.partition.PartitionService;
import dev.weir.internal.store.Shard;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The map of counters: shard <i>n</i> is the one entry of partition <i>n</i>.
 *
 * <p>Entries are kept as objects and changed in place. A shard is serialized only when it moves to
 * another node. An index or a listener on this map would make Hazelcast copy it for every batch.
 */
final class ShardMap {
  static final String NAME = "weir-shards";

  private ShardMap() {}

  static MapConfig config() {
    MapConfig config =
        new MapConfig(NAME)
            .setInMemoryFormat(InMemoryFormat.OBJECT)
            .setBackupCount(1)
            .setStatisticsEnabled(false)
            .setMergePolicyConfig(new MergePolicyConfig(ShardMerge.class.getName(), 1));
    return config.setMetadataPolicy(MetadataPolicy.OFF);
  }

  /** Each shard's key: the first integer that falls into its partition. */
  static List<Integer> keys(HazelcastInstance hazelcast) {
    PartitionService partitions = hazelcast.getPartitionService();
    return IntStream.range(0, Shard.COUNT)
        .mapToObj(
            shard ->
                IntStream.iterate(0, key -> key + 1)
                    .filter(key -> partitions.getPartition(key).getPartitionId() == shard)
                    .findFirst()
                    .orElseThrow())
        .toList();
  }

  static Shard shardIn(Map.Entry<Integer, Shard> entry) {
    Shard shard = entry.getValue();
    if (shard == null) {
      shard = new Shard();
      entry.setValue(shard);
    }
    return shard;
  }
}
