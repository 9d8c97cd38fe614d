package dev.weir.internal.cluster;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;

/** Says that a node leaves on purpose. Hazelcast does not tell that from a crash or a split. */
final class Farewell extends PeerOperation<Boolean> {
  private final Quorum quorum;
  private long node;

  Farewell(Quorum quorum, long node) {
    this.quorum = quorum;
    this.node = node;
  }

  @Override
  public void run() {
    quorum.farewell(node);
  }

  @Override
  public Boolean getResponse() {
    return true;
  }

  @Override
  public Kind kind() {
    return Kind.FAREWELL;
  }

  @Override
  protected void writeInternal(ObjectDataOutput out) throws IOException {
    out.writeLong(node);
  }

  @Override
  protected void readInternal(ObjectDataInput in) throws IOException {
    node = in.readLong();
  }
}
