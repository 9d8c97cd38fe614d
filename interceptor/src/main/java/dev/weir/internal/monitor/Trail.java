package dev.weir.internal.monitor;

import static dev.weir.internal.monitor.Slots.PAGE_TICKS;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * A copy of one node's history, as coarse as the original. It reads each frame once and asks again
 * for any that is missing, so a late write or a lost connection leaves no gap.
 */
final class Trail {
  private final NavigableMap<Long, Frame> frames = new TreeMap<>();

  /** Brings the copy up to the head, reading what it lacks from the given slots. */
  void follow(Head head, long nowMillis, Function<Set<String>, Map<String, byte[]>> slots) {
    long ticksLeft = Slots.RETAINED.toSeconds() - Math.max(0, nowMillis - head.atMillis()) / 1000;
    long oldest = Math.max(0, head.tick() - ticksLeft + 1) / PAGE_TICKS * PAGE_TICKS;
    long recent = Math.max(0, head.tick() - Slots.RECENT_TICKS) / PAGE_TICKS * PAGE_TICKS;

    Set<String> missing = new HashSet<>();
    for (long first = oldest; first < recent; first += PAGE_TICKS) {
      if (page(first).size() == PAGE_TICKS) {
        add(Frame.merge(page(first).values()));
      } else if (!hasPage(first)) {
        missing.add(Slots.page(head.node(), first));
      }
    }
    LongStream.rangeClosed(Math.max(oldest, recent), head.tick())
        .filter(tick -> !frames.containsKey(tick) && !hasPage(tick))
        .forEach(tick -> missing.add(Slots.second(head.node(), tick)));
    if (!missing.isEmpty()) {
      slots.apply(missing).values().forEach(bytes -> add(Wire.frame(bytes)));
    }
    frames.headMap(oldest).clear();
  }

  /** Oldest first; no two overlap. */
  List<Frame> frames() {
    return List.copyOf(frames.values());
  }

  /** A slot may still hold the frame of its last round, which is then known or too old. */
  private void add(Frame frame) {
    if (hasPage(frame.first())) {
      return;
    }
    if (frame.ticks().size() == PAGE_TICKS) {
      page(frame.first()).clear();
    }
    frames.put(frame.first(), frame);
  }

  private boolean hasPage(long tick) {
    Frame frame = frames.get(tick - tick % PAGE_TICKS);
    return frame != null && frame.ticks().size() == PAGE_TICKS;
  }

  private Map<Long, Frame> page(long first) {
    return frames.subMap(first, first + PAGE_TICKS);
  }
}
