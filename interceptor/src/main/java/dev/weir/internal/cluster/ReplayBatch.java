package dev.weir.internal.cluster;

import static java.util.Objects.requireNonNull;

import com.hazelcast.map.EntryProcessor;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import dev.weir.internal.store.Shard;
import java.io.IOException;
import java.util.Map;

/** Runs a batch on the backup at the time at which the owner ran it, and so to the same end. */
final class ReplayBatch implements EntryProcessor<Integer, Shard, byte[]>, Message {
  private static final long serialVersionUID = 1;

  private byte[] batch;
  private long ranAtNanos;

  ReplayBatch(byte[] batch, long ranAtNanos) {
    this.batch = batch;
    this.ranAtNanos = ranAtNanos;
  }

  @Override
  public byte[] process(Map.Entry<Integer, Shard> entry) {
    return ShardMap.shardIn(entry).apply(batch, ranAtNanos);
  }

  @Override
  public Kind kind() {
    return Kind.REPLAY_BATCH;
  }

  @Override
  public void writeData(ObjectDataOutput out) throws IOException {
    out.writeByteArray(batch);
    out.writeLong(ranAtNanos);
  }

  @Override
  public void readData(ObjectDataInput in) throws IOException {
    batch = requireNonNull(in.readByteArray());
    ranAtNanos = in.readLong();
  }
}
