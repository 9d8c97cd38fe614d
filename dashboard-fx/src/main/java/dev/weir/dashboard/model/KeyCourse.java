package dev.weir.dashboard.model;

import dev.weir.internal.engine.Outcome;
import dev.weir.internal.monitor.Frame;
import dev.weir.internal.monitor.KeyRef;
import dev.weir.internal.monitor.KeyUse;
import dev.weir.internal.monitor.Reading;
import dev.weir.internal.monitor.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One key's way through the frames of a range. */
final class KeyCourse {
  private static final double NEAR_LIMIT = 0.8;

  /** A flooding key gets a permit now and then, and is no less limited for it. */
  private static final long LIMITED_FOR_MILLIS = 3_000;

  private record Sighting(Frame frame, KeyUse use) {}

  private final KeyRef key;
  private final @Nullable Rule rule;
  private final Inspections inspections;
  private final List<Sighting> sightings = new ArrayList<>();
  private @Nullable KeyUse latest;
  private long lastOverLimitMillis = Long.MIN_VALUE;

  KeyCourse(KeyRef key, @Nullable Rule rule, Inspections inspections) {
    this.key = key;
    this.rule = rule;
    this.inspections = inspections;
  }

  KeyRef key() {
    return key;
  }

  void add(Frame frame, KeyUse use) {
    sightings.add(new Sighting(frame, use));
    Reading reading = use.latest();
    if (latest == null || reading.atMillis() >= latest.latest().atMillis()) {
      latest = use;
    }
    if (use.counts().overLimit() > 0 && reading.outcome() != Outcome.BLOCKED) {
      lastOverLimitMillis = Math.max(lastOverLimitMillis, reading.atMillis());
    }
  }

  /** Whether its last call is too old to tell of a limit that has changed since. */
  boolean quiet(long nowMillis) {
    return latest == null || latest.latest().atMillis() < nowMillis - LIMITED_FOR_MILLIS;
  }

  Traffic traffic(Timeline timeline) {
    Traffic.Sum sum = new Traffic.Sum(timeline);
    sightings.forEach(s -> sum.add(s.frame.startMillis(), s.frame.endMillis(), s.use.counts()));
    return sum.traffic();
  }

  Level level(long nowMillis) {
    return level(nowMillis, latest == null ? null : latest.latest());
  }

  private Level level(long millis, @Nullable Reading call) {
    return Level.at(millis, rule, call, inspections.lastBefore(key.id(), millis));
  }

  KeyState state(Level level, boolean shadow, long nowMillis) {
    if (level.banned()) {
      return KeyState.BANNED;
    }
    boolean justRefused = lastOverLimitMillis > nowMillis - LIMITED_FOR_MILLIS;
    if (level.share() >= 1 || (justRefused && (level.used() > 0 || level.slots()))) {
      return shadow ? KeyState.WOULD_BE_LIMITED : KeyState.LIMITED;
    }
    return level.share() >= NEAR_LIMIT ? KeyState.NEAR_LIMIT : KeyState.OK;
  }

  KeyChart chart(KeyRow row, Timeline timeline) {
    NavigableMap<Long, Sighting> calls = new TreeMap<>();
    sightings.forEach(each -> calls.put(each.use.latest().atMillis(), each));
    Series limit =
        timeline.sample(
            millis -> {
              Map.Entry<Long, Sighting> next = calls.ceilingEntry(millis);
              long then = next == null ? row.level().limit() : next.getValue().use.latest().limit();
              return then == Level.NO_LIMIT ? Double.NaN : then;
            });
    return new KeyChart(row, traffic(timeline), timeline.sample(at -> used(at, calls)), limit);
  }

  /** A page has one reading for its ten seconds, which stands for all of them. */
  private double used(long millis, NavigableMap<Long, Sighting> calls) {
    Map.Entry<Long, Sighting> next = calls.ceilingEntry(millis);
    if (next != null) {
      Frame frame = next.getValue().frame;
      if (frame.ticks().size() > 1 && frame.startMillis() < millis) {
        return next.getValue().use.latest().used();
      }
    }
    Map.Entry<Long, Sighting> last = calls.floorEntry(millis);
    return last == null && inspections.lastBefore(key.id(), millis) == null
        ? Double.NaN
        : level(millis, last == null ? null : last.getValue().use.latest()).used();
  }
}
