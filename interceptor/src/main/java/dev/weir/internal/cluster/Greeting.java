package dev.weir.internal.cluster;

import static java.util.Objects.requireNonNull;

import com.hazelcast.cluster.Address;
import com.hazelcast.internal.cluster.impl.operations.JoinOperation;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The first word to a stranger, which finds out whether it belongs to this cluster. Hazelcast's own
 * would hand it the cluster name, and cannot tell a wrong secret from another application.
 */
final class Greeting extends PeerOperation<Greeting.Reply> implements JoinOperation {
  private String name;
  private String badge;

  Greeting(String name, String badge) {
    this.name = name;
    this.badge = badge;
  }

  @Override
  public Reply getResponse() {
    PeerJoiner joiner = (PeerJoiner) getNodeEngine().getNode().getJoiner();
    return joiner.answer(getCallerAddress(), name, badge);
  }

  @Override
  public Kind kind() {
    return Kind.GREETING;
  }

  @Override
  protected void writeInternal(ObjectDataOutput out) throws IOException {
    out.writeString(name);
    out.writeString(badge);
  }

  @Override
  protected void readInternal(ObjectDataInput in) throws IOException {
    name = requireNonNull(in.readString());
    badge = requireNonNull(in.readString());
  }

  enum Verdict {
    WELCOME,
    WRONG_SECRET,
    OTHER_CLUSTER
  }

  static final class Reply implements Message {
    private Verdict verdict;
    private @Nullable Address leader;

    Reply(Verdict verdict, @Nullable Address leader) {
      this.verdict = verdict;
      this.leader = leader;
    }

    Verdict verdict() {
      return verdict;
    }

    /** The oldest member of the stranger's cluster; null if it has joined none yet. */
    @Nullable Address leader() {
      return leader;
    }

    @Override
    public Kind kind() {
      return Kind.GREETING_REPLY;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
      out.writeString(verdict.name());
      out.writeObject(leader);
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
      verdict = Verdict.valueOf(requireNonNull(in.readString()));
      leader = in.readObject();
    }
  }
}
