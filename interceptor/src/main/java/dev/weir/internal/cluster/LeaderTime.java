package dev.weir.internal.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.hazelcast.cluster.Address;
import com.hazelcast.instance.impl.Node;
import java.time.Duration;

/** Asks the oldest member for the time. */
final class LeaderTime extends PeerOperation<Long> {
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final long PROMPT_NANOS = MILLISECONDS.toNanos(5);
  private static final int FIRST_READINGS = 10;

  private final ClusterClock clock;

  LeaderTime(ClusterClock clock) {
    this.clock = clock;
  }

  /** Learns the time of a cluster just joined. The first answers are slow: their code is cold. */
  static void learn(Node node, ClusterClock clock) {
    for (int reading = 0; reading < FIRST_READINGS; reading++) {
      if (keep(node, clock)) {
        return;
      }
    }
  }

  /** Leads or follows, once, and tells whether the clock is now within a few milliseconds. */
  static boolean keep(Node node, ClusterClock clock) {
    Address leader = node.getMasterAddress();
    if (leader == null) {
      return false;
    }
    if (leader.equals(node.getThisAddress())) {
      clock.lead(
          node.clusterService.getMemberAddresses().stream()
              .allMatch(member -> member.getHost().equals(leader.getHost())));
      return true;
    }
    try {
      return clock.follow(() -> Futures.await(new LeaderTime(clock).send(node, leader), PATIENCE))
          < PROMPT_NANOS;
    } catch (IllegalStateException unanswered) {
      // The leader is about to be replaced, and the clock runs on by itself.
      return false;
    }
  }

  @Override
  public Long getResponse() {
    return clock.nowNanos();
  }

  @Override
  public Kind kind() {
    return Kind.LEADER_TIME;
  }
}
