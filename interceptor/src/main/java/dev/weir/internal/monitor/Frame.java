package dev.weir.internal.monitor;

import dev.weir.internal.engine.Usage;
import dev.weir.internal.key.KeyId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one node decided in a second, or in a page of ten. Totals keep their seconds; keys are added
 * up over the frame.
 *
 * @param first the number of its first tick; a node counts its ticks from 0
 * @param estimated the policies whose keys were cut down to the heaviest, or counted too low
 */
public record Frame(long first, List<Tick> ticks, List<KeyUse> keys, Set<String> estimated) {

  static Frame of(long number, long startMillis, long endMillis, Usage usage) {
    Map<String, Counts> totals = new HashMap<>();
    List<KeyUse> keys = new ArrayList<>();
    Set<String> estimated = new HashSet<>();
    for (Usage.OfPolicy policy : usage.policies()) {
      String name = policy.policy().name();
      Counts counts = new Counts(policy.allowed(), policy.refused(), policy.wouldRefuse());
      if (counts.total() > 0) {
        totals.merge(name, counts, Counts::plus);
      }
      if (policy.estimated()) {
        estimated.add(name);
      }
      for (Usage.OfKey key : policy.keys()) {
        keys.add(
            new KeyUse(
                new KeyRef(name, key.id(), key.label()),
                new Counts(key.allowed(), key.refused(), key.wouldRefuse()),
                Reading.of(key.latest(), endMillis)));
      }
    }
    Tick tick =
        new Tick(
            startMillis,
            endMillis,
            totals,
            usage.localDecisions(),
            usage.remoteDecisions(),
            usage.remoteNanos());
    return new Frame(number, List.of(tick), keys, estimated);
  }

  /** Adds up frames that follow each other. */
  static Frame merge(Collection<Frame> frames) {
    List<Tick> ticks = new ArrayList<>();
    Map<KeyId, KeyUse> keys = new HashMap<>();
    Set<String> estimated = new HashSet<>();
    for (Frame frame : frames) {
      ticks.addAll(frame.ticks);
      frame.keys.forEach(use -> keys.merge(use.key().id(), use, KeyUse::plus));
      estimated.addAll(frame.estimated);
    }
    return new Frame(frames.iterator().next().first, ticks, List.copyOf(keys.values()), estimated)
        .keeping(Usage.MAX_KEYS);
  }

  /** This frame with only its heaviest keys. */
  Frame keeping(int mostKeys) {
    if (keys.size() <= mostKeys) {
      return this;
    }
    List<KeyUse> kept = KeyUse.heaviest(keys, mostKeys);
    Set<KeyUse> stays = new HashSet<>(kept);
    Set<String> cut = new HashSet<>(estimated);
    keys.stream().filter(use -> !stays.contains(use)).forEach(use -> cut.add(use.key().policy()));
    return new Frame(first, ticks, kept, cut);
  }

  public long startMillis() {
    return ticks.get(0).startMillis();
  }

  public long endMillis() {
    return ticks.get(ticks.size() - 1).endMillis();
  }
}
