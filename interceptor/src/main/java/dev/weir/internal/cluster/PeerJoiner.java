package dev.weir.internal.cluster;

import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.hazelcast.cluster.Address;
import com.hazelcast.instance.EndpointQualifier;
import com.hazelcast.instance.impl.Node;
import com.hazelcast.internal.cluster.impl.TcpIpJoiner;
import com.hazelcast.internal.server.ServerConnectionManager;
import dev.weir.internal.cluster.Greeting.Reply;
import dev.weir.internal.cluster.Greeting.Verdict;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * Tells Hazelcast whom to join, at the start and after a split: those at the listed or remembered
 * addresses who answer a {@link Greeting} with a welcome.
 */
final class PeerJoiner extends TcpIpJoiner {
  private static final System.Logger LOG = System.getLogger("dev.weir");

  /** A node that starts at the same moment has its port open some time before it answers. */
  private static final Duration FIRST_PATIENCE = Duration.ofSeconds(8);

  private static final Duration LATER_PATIENCE = Duration.ofSeconds(1);

  /** How a first join is going, and whether it is still wanted. */
  interface Progress {
    void blocked(String reason);

    boolean isCalledOff();
  }

  private final Self self;
  private final Binding binding;
  private final Progress progress;

  /** DNS may drop a node that is cut off, and lists need not name each other. */
  private final Set<InetSocketAddress> remembered = fadingSet();

  private final Set<String> warnedOf = fadingSet();

  PeerJoiner(Node node, Self self, Binding binding, Progress progress) {
    super(node);
    this.self = self;
    this.binding = binding;
    this.progress = progress;
  }

  private static <T> Set<T> fadingSet() {
    return Collections.newSetFromMap(
        Caffeine.newBuilder()
            .maximumSize(1_000)
            .expireAfterWrite(Duration.ofHours(1))
            .executor(Runnable::run)
            .<T, Boolean>build()
            .asMap());
  }

  void remember(Address address) {
    remembered.add(new InetSocketAddress(address.getHost(), address.getPort()));
  }

  @Override
  public void doJoin() {
    self.clock().doubt();
    super.doJoin();
    LeaderTime.learn(node, self.clock());
    self.quorum().joined(System.nanoTime());
  }

  /**
   * Waits while the only cluster of this name has another secret: to found a second one would
   * double every limit.
   */
  @Override
  protected Collection<Address> getPossibleAddressesForInitialJoin() {
    while (node.isRunning() && !progress.isCalledOff()) {
      Map<Address, Reply> replies = greetStrangers(FIRST_PATIENCE);
      List<Address> refusing = joined(replies, Verdict.WRONG_SECRET);
      if (refusing.isEmpty() || !joined(replies, Verdict.WELCOME).isEmpty()) {
        replies.values().removeIf(reply -> reply.verdict() != Verdict.WELCOME);
        return new ArrayList<>(replies.keySet());
      }
      progress.blocked(
          "it was refused by "
              + Seeds.spell(refusing.get(0))
              + ", whose ratelimit.cluster.secret is different");
      LockSupport.parkNanos(SECONDS.toNanos(1));
    }
    return new ArrayList<>();
  }

  /** The leaders of other sides. One that is only heard of is greeted in the next round. */
  @Override
  protected Collection<Address> getPossibleAddresses() {
    List<Address> leaders = new ArrayList<>();
    greetStrangers(LATER_PATIENCE)
        .forEach(
            (address, reply) -> {
              Address leader = reply.leader();
              if (reply.verdict() == Verdict.WELCOME && leader != null) {
                remember(leader);
                if (leader.equals(address)) {
                  leaders.add(leader);
                }
              }
            });
    return leaders;
  }

  Reply answer(Address stranger, String name, String badge) {
    if (!name.equals(self.settings().name())) {
      return new Reply(Verdict.OTHER_CLUSTER, null);
    }
    Address leader = clusterService.isJoined() ? node.getMasterAddress() : null;
    if (self.keys().isOwnBadge(badge)) {
      remember(stranger);
      return new Reply(Verdict.WELCOME, leader);
    }
    if (warnedOf.add(stranger.toString())) {
      LOG.log(
          WARNING,
          "Refused the node at "
              + Seeds.spell(stranger)
              + ": its ratelimit.cluster.secret is different.");
    }
    return new Reply(Verdict.WRONG_SECRET, leader);
  }

  private static List<Address> joined(Map<Address, Reply> replies, Verdict verdict) {
    return replies.entrySet().stream()
        .filter(each -> each.getValue().verdict() == verdict && each.getValue().leader() != null)
        .map(Map.Entry::getKey)
        .toList();
  }

  private List<Address> strangers() {
    Set<InetSocketAddress> addresses = new HashSet<>(remembered);
    addresses.addAll(Seeds.lookUp(self.settings(), binding.advertised()).addresses());
    Set<Address> known = new HashSet<>(node.getLocalAddressRegistry().getLocalAddresses());
    known.addAll(clusterService.getMemberAddresses());
    addresses.removeIf(address -> known.contains(new Address(address)));
    return OpenPorts.among(addresses).stream().map(Address::new).toList();
  }

  /** Leaves out whoever does not answer in time: a frozen node, or some other program. */
  private Map<Address, Reply> greetStrangers(Duration patience) {
    List<Address> strangers = strangers();
    ServerConnectionManager connections =
        node.getServer().getConnectionManager(EndpointQualifier.MEMBER);
    strangers.forEach(stranger -> connections.getOrConnect(stranger, /* silent= */ true));
    Map<Address, CompletableFuture<Reply>> greeted = new HashMap<>();
    long deadline = System.nanoTime() + patience.toNanos();
    while (greeted.values().stream().filter(CompletableFuture::isDone).count() < strangers.size()
        && System.nanoTime() - deadline < 0
        && !progress.isCalledOff()) {
      for (Address stranger : strangers) {
        if (!greeted.containsKey(stranger) && connections.get(stranger) != null) {
          Greeting greeting = new Greeting(self.settings().name(), self.keys().badge());
          greeted.put(stranger, greeting.send(node, stranger));
        }
      }
      LockSupport.parkNanos(MILLISECONDS.toNanos(10));
    }
    Map<Address, Reply> replies = new HashMap<>();
    greeted.forEach(
        (stranger, reply) -> {
          if (reply.isDone() && !reply.isCompletedExceptionally()) {
            replies.put(stranger, reply.join());
          }
        });
    return replies;
  }
}
