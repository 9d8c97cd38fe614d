package dev.weir.internal.engine;

import dev.weir.internal.key.Fingerprints;
import dev.weir.internal.key.Key;
import java.util.Collection;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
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
  private static final int CHARS_PER_PLACE = 256;

  private final ConcurrentHashMap<LocalKey.Name, LocalKey> byName = new ConcurrentHashMap<>();
  private final ConcurrentHashMap<String, Totals> totals = new ConcurrentHashMap<>();
  private final AtomicInteger placesTaken = new AtomicInteger();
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
    LocalKey fresh =
        new LocalKey(
            name, fingerprints.id(name.policy(), name.key()), totals(name.policy()), !full());
    if (!fresh.tracked) {
      return fresh;
    }
    LocalKey raced = byName.putIfAbsent(name, fresh);
    if (raced != null) {
      return raced;
    }
    placesTaken.addAndGet(places(fresh));
    return fresh;
  }

  /** Counts one decision. A key that was retired meanwhile passes it on, so that none is lost. */
  void count(LocalKey key, Outcome outcome, boolean shadow) {
    key.totals.add(outcome, shadow);
    if (!key.tracked) {
      key.totals.untracked.increment();
    }
    key.counter(outcome, shadow).incrementAndGet();
    if (key.retired) {
      passOn(key);
    }
  }

  void retire(LocalKey key) {
    byName.remove(key.name);
    placesTaken.addAndGet(-places(key));
    key.retired = true;
    passOn(key);
  }

  private void passOn(LocalKey retired) {
    long allowed = retired.allowed.getAndSet(0);
    long refused = retired.refused.getAndSet(0);
    long wouldRefuse = retired.wouldRefuse.getAndSet(0);
    if (allowed + refused + wouldRefuse > 0) {
      LocalKey successor = get(retired.name.policy(), retired.name.key());
      successor.latest = retired.latest;
      successor.allowed.addAndGet(allowed);
      successor.refused.addAndGet(refused);
      successor.wouldRefuse.addAndGet(wouldRefuse);
    }
  }

  private static int places(LocalKey key) {
    return 1 + key.name.key().value().length() / CHARS_PER_PLACE;
  }

  boolean full() {
    return placesTaken.get() >= PLACES;
  }

  Collection<LocalKey> all() {
    return byName.values();
  }

  Totals totals(String policy) {
    return totals.computeIfAbsent(policy, any -> new Totals());
  }

  Collection<Totals> allTotals() {
    return totals.values();
  }

  String label(Verdict verdict, LocalKey key) {
    return fingerprints.label(verdict.policy(), key.name.key());
  }
}
