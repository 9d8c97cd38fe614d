package dev.weir.internal.engine;

import dev.weir.internal.key.Fingerprints;
import dev.weir.internal.key.Key;
import dev.weir.internal.key.KeyId;
import dev.weir.internal.policy.Policy;
import java.util.Collection;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The keys that are busy on this node, in bounded space.
 *
 * <p>It samples and holds: keys get a place as they come until it is full, and each usage report
 * clears out the idle and, if it was full, the quiet. A key with any notable share of the traffic
 * thus has a place within a second, even in a flood, and no call pays for an eviction.
 */
final class LocalKeys {
  private static final int PLACES = 8_192;

  private final ConcurrentHashMap<LocalKey.Name, LocalKey> byName = new ConcurrentHashMap<>();
  private final ConcurrentHashMap<String, Totals> untracked = new ConcurrentHashMap<>();
  private final Fingerprints fingerprints;

  LocalKeys(Fingerprints fingerprints) {
    this.fingerprints = fingerprints;
  }

  LocalKey get(String policy, Key key) {
    LocalKey known = find(policy, key);
    return known != null ? known : add(new LocalKey.Name(policy, key));
  }

  @Nullable LocalKey find(String policy, Key key) {
    return byName.get(new LocalKey.Name(policy, key));
  }

  private LocalKey add(LocalKey.Name name) {
    KeyId id = fingerprints.id(name.policy(), name.key());
    return full()
        ? new LocalKey(name, id, false, untracked(name.policy()))
        : byName.computeIfAbsent(name, any -> new LocalKey(name, id, true, new Totals()));
  }

  /** Counts one decision. A key that was retired meanwhile passes it on, so that none is lost. */
  void count(LocalKey key, Outcome outcome, boolean shadow) {
    key.unreported.add(outcome, shadow);
    if (key.retired) {
      passOn(key);
    }
  }

  void retire(LocalKey key) {
    byName.remove(key.name);
    key.retired = true;
    if (key.unreported.calls() > 0) {
      passOn(key);
    }
  }

  private void passOn(LocalKey retired) {
    LocalKey successor = get(retired.name.policy(), retired.name.key());
    successor.latest = retired.latest;
    successor.unreported.add(retired.unreported.drain());
    if (successor.retired) {
      passOn(successor);
    }
  }

  boolean full() {
    return byName.size() >= PLACES;
  }

  Collection<LocalKey> all() {
    return byName.values();
  }

  /** The unreported decisions for those of the policy's keys that found no place. */
  Totals untracked(String policy) {
    return untracked.computeIfAbsent(policy, any -> new Totals());
  }

  String label(Policy policy, LocalKey key) {
    return fingerprints.label(policy, key.name.key());
  }
}
