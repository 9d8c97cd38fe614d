package dev.weir.internal.cluster;

import com.hazelcast.internal.util.ClockProperties;

/**
 * The two things that Hazelcast takes from system properties only. The build relocates the names of
 * Hazelcast's properties along with its classes, so these never reach a server's own Hazelcast, and
 * the server's never reach ours.
 */
final class Statics {
  private Statics() {}

  /** Must run before any Hazelcast class is used. */
  static void install() {
    System.setProperty("hazelcast.logging.class", HazelcastLog.class.getName());
    System.setProperty(ClockProperties.HAZELCAST_CLOCK_IMPL, SteadyClock.class.getName());
  }
}
