package dev.weir.internal.monitor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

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
    List<KeyUse> ranked = new ArrayList<>(keys);
    Comparator<KeyUse> busiest = Comparator.comparingLong(use -> -use.counts.total());
    ranked.sort(
        Comparator.<KeyUse>comparingLong(use -> -use.counts.overLimit()).thenComparing(busiest));
    ranked.subList(most / 2, ranked.size()).sort(busiest);
    return List.copyOf(ranked.subList(0, most));
  }
}
