package dev.weir.dashboard.model;

import dev.weir.internal.monitor.Monitor;
import java.util.Optional;

/**
 * Where a cluster is. The secret is no part of it, so that it cannot be remembered or printed.
 *
 * @param members a {@code host[:port]} list as it was typed; empty for this host
 */
public record Connection(String cluster, String members) {

  public Connection {
    cluster = cluster.strip();
    members = members.strip();
  }

  /**
   * Connects, which may take some seconds.
   *
   * @param secret empty for none
   * @throws RuntimeException with a message that says what to check
   */
  public Monitor open(String secret) {
    if (cluster.isEmpty()) {
      throw new IllegalArgumentException(
          "Give the cluster's name: ratelimit.cluster.name, or else the application's context root"
              + " without its slash.");
    }
    return Monitor.connect(cluster, members, Optional.of(secret).filter(s -> !s.isBlank()));
  }

  @Override
  public String toString() {
    return cluster + " at " + (members.isEmpty() ? "this host" : members);
  }
}
