package dev.weir.internal.cluster;

import com.hazelcast.instance.EndpointQualifier;
import com.hazelcast.spi.MemberAddressProvider;
import dev.weir.internal.policy.ClusterSettings;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The address that a member listens on, and the one that it tells the others. They differ only when
 * {@code cluster.bind} is the wildcard.
 */
record Binding(InetAddress listening, InetAddress advertised) implements MemberAddressProvider {
  /** The same for every JVM on a host, whichever IP version each prefers. */
  @SuppressWarnings("AddressSelection")
  static final InetAddress LOOPBACK = new InetSocketAddress("127.0.0.1", 0).getAddress();

  private static final Comparator<InetAddress> IPV4_FIRST =
      Comparator.comparing(address -> address instanceof Inet6Address);

  /**
   * Chooses by the settings, DNS and the routing table.
   *
   * @throws IOException if there is no telling yet
   */
  static Binding choose(ClusterSettings settings) throws IOException {
    InetAddress listening =
        settings.bind().isPresent()
            ? InetAddress.getByName(settings.bind().get())
            : reachingMembers(settings);
    if (!listening.isLoopbackAddress() && settings.secret().isEmpty()) {
      throw new IOException("listening beyond loopback needs ratelimit.cluster.secret");
    }
    return new Binding(
        listening, listening.isAnyLocalAddress() ? reachingMembers(settings) : listening);
  }

  private static InetAddress reachingMembers(ClusterSettings settings) throws IOException {
    Seeds seeds = Seeds.lookUp(settings, LOOPBACK);
    List<InetAddress> hosts =
        seeds.addresses().stream()
            .map(InetSocketAddress::getAddress)
            .distinct()
            .sorted(IPV4_FIRST)
            .toList();
    if (seeds.unresolved().isEmpty() && hosts.stream().allMatch(InetAddress::isLoopbackAddress)) {
      return hosts.get(0);
    }
    Optional<InetAddress> routed =
        hosts.stream()
            .filter(host -> !host.isLoopbackAddress())
            .flatMap(host -> sourceFor(host).stream())
            .findFirst();
    return routed.isPresent() ? routed.get() : ofSoleInterface(settings);
  }

  /** Connecting a datagram socket consults the routing table and sends nothing. */
  private static Optional<InetAddress> sourceFor(InetAddress host) {
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.connect(new InetSocketAddress(host, 1));
      return Optional.of(socket.getLocalAddress());
    } catch (SocketException noRoute) {
      return Optional.empty();
    }
  }

  /** The first pod of a service starts before its name resolves, and has just one interface. */
  private static InetAddress ofSoleInterface(ClusterSettings settings) throws IOException {
    List<InetAddress> addresses = new ArrayList<>();
    for (NetworkInterface each : NetworkInterface.networkInterfaces().toList()) {
      if (each.isUp() && !each.isLoopback()) {
        each.inetAddresses()
            .filter(address -> !address.isLinkLocalAddress())
            .min(IPV4_FIRST)
            .ifPresent(addresses::add);
      }
    }
    if (addresses.size() != 1) {
      throw new IOException(
          "none of ratelimit.cluster.members "
              + settings.members()
              + " resolves to a remote address with a route, so the address to listen on is"
              + " unknown; check the names or set ratelimit.cluster.bind");
    }
    return addresses.get(0);
  }

  /** Port 0 leaves the choice among the ten ports to Hazelcast. */
  @Override
  public InetSocketAddress getBindAddress() {
    return new InetSocketAddress(listening, 0);
  }

  @Override
  public InetSocketAddress getBindAddress(EndpointQualifier qualifier) {
    return getBindAddress();
  }

  @Override
  public InetSocketAddress getPublicAddress() {
    return new InetSocketAddress(advertised, 0);
  }

  @Override
  public InetSocketAddress getPublicAddress(EndpointQualifier qualifier) {
    return getPublicAddress();
  }
}
