package dev.weir.internal.cluster;

import com.hazelcast.client.impl.management.ClientConnectionProcessListener;
import com.hazelcast.cluster.Address;
import com.hazelcast.core.LifecycleEvent;
import com.hazelcast.core.LifecycleListener;
import dev.weir.internal.policy.ClusterSettings;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Watches a client's first round of attempts, and says what to check if they fail. */
final class FirstContact implements ClientConnectionProcessListener, LifecycleListener {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final ClusterSettings settings;
  private final CompletableFuture<Boolean> connected = new CompletableFuture<>();
  private final AtomicInteger rounds = new AtomicInteger();
  private volatile @Nullable Address refusedBy;

  FirstContact(ClusterSettings settings) {
    this.settings = settings;
  }

  /** One of the listed addresses at which something listens. */
  InetSocketAddress openAddress() {
    Seeds seeds = Seeds.lookUp(settings, Binding.LOOPBACK);
    if (seeds.addresses().isEmpty()) {
      throw new IllegalStateException(
          "No address is known for %s. Check the spelling of the members."
              .formatted(String.join(", ", seeds.unresolved())));
    }
    return OpenPorts.among(seeds.addresses()).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "Nothing listens at %s. Check that the application is running, the members'"
                            .formatted(listed())
                        + " hosts and ports, and any firewall or port forward."));
  }

  /** Returns once connected. */
  void await() {
    Futures.awaitQuietly(connected, PATIENCE);
    if (connected.getNow(false)) {
      return;
    }
    Address refuser = refusedBy;
    throw new IllegalStateException(
        refuser == null
            ? "No Weir node answers at %s, though a port is open. Check that it is the cluster's"
                    .formatted(listed())
                + " port (ratelimit.cluster.port) and not the application's."
            : "The node at %s refused the connection: the cluster name '%s' or the secret is wrong."
                .formatted(Seeds.spell(refuser), settings.name()));
  }

  private String listed() {
    return settings.members().isEmpty()
        ? "ports %d to %d of this host"
            .formatted(settings.port(), settings.port() + Seeds.PORTS - 1)
        : String.join(", ", settings.members());
  }

  @Override
  public void possibleAddressesCollected(List<Address> addresses) {
    if (rounds.incrementAndGet() > 1) {
      connected.complete(false);
    }
  }

  @Override
  public void credentialsFailed(Address member) {
    refusedBy = member;
  }

  @Override
  public void stateChanged(LifecycleEvent event) {
    if (event.getState() == LifecycleEvent.LifecycleState.CLIENT_CONNECTED) {
      connected.complete(true);
    }
  }
}
