package dev.weir.internal.monitor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.ToLongFunction;

/** One key's calls over some time, and where the last of them left it. */
public record KeyUse(KeyRef key, Counts counts, Reading latest) {

  public KeyUse plus(KeyUse other) {
    KeyUse later = other.latest.atMillis() >= latest.atMillis() ? other : this;
    return new KeyUse(later.key, counts.plus(other.counts), later.latest);
  }

  /**
   * Picks at most {@code most} keys: half of them the most refused, the rest the busiest. By calls
   * alone, a password guesser would vanish among good customers.
   */
  public static List<KeyUse> heaviest(Collection<KeyUse> keys, int most) {
    if (keys.size() <= most) {
      return List.copyOf(keys);
    }
    List<KeyUse> refused = keys.stream().filter(use -> use.counts.overLimit() > 0).toList();
    List<KeyUse> heaviest = new ArrayList<>(top(refused, most / 2, Counts::overLimit));
    Set<KeyUse> taken = new HashSet<>(heaviest);
    top(keys, most, Counts::total).stream()
        .filter(use -> !taken.contains(use))
        .limit(most - taken.size())
        .forEach(heaviest::add);
    return heaviest;
  }

  /** The keys that weigh most, in order. One pass, since a flood has too many to sort. */
  public static List<KeyUse> top(Collection<KeyUse> keys, int most, ToLongFunction<Counts> weight) {
    Comparator<KeyUse> lightestFirst =
        Comparator.comparingLong(use -> weight.applyAsLong(use.counts));
    PriorityQueue<KeyUse> kept = new PriorityQueue<>(lightestFirst);
    long lightestKept = Long.MIN_VALUE;
    for (KeyUse use : keys) {
      if (weight.applyAsLong(use.counts) > lightestKept) {
        kept.add(use);
        if (kept.size() > most) {
          lightestKept = weight.applyAsLong(kept.remove().counts);
        }
      }
    }
    return kept.stream().sorted(lightestFirst.reversed()).toList();
  }
}
