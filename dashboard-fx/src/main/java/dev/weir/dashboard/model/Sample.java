package dev.weir.dashboard.model;

import dev.weir.internal.engine.Outcome;
import dev.weir.internal.key.KeyId;
import dev.weir.internal.monitor.Counts;
import dev.weir.internal.monitor.Frame;
import dev.weir.internal.monitor.Head;
import dev.weir.internal.monitor.KeyRef;
import dev.weir.internal.monitor.KeyUse;
import dev.weir.internal.monitor.Reading;
import dev.weir.internal.monitor.Rule;
import dev.weir.internal.monitor.Snapshot;
import dev.weir.internal.monitor.Tick;
import dev.weir.internal.policy.Mode;
import dev.weir.internal.policy.Rate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A made-up minute of traffic, for a window to rehearse with before anybody sees it. */
public final class Sample {
  private static final String POLICY = "sample";
  private static final long NOW = 1_000_000;
  private static final int LIMIT = 40;

  private Sample() {}

  /** Boards with more keys than a window has rows: one with a key selected, then one with none. */
  public static List<Board> boards() {
    List<KeyUse> keys = IntStream.rangeClosed(1, LIMIT).mapToObj(Sample::use).toList();
    Counts total = keys.stream().map(KeyUse::counts).reduce(Counts.NONE, Counts::plus);
    Tick tick = new Tick(NOW - Range.ONE_MINUTE.millis(), NOW, Map.of(POLICY, total), 1, 1, 1);
    Rate rate = Rate.parse(LIMIT + "/min");
    Snapshot.OfNode node =
        new Snapshot.OfNode(
            new Head(0, "localhost", 0, NOW, keys.size(), false, 0),
            true,
            List.of(new Rule(POLICY, "" + rate, Mode.ENFORCE, rate, LIMIT, "", false, false, 0, 0)),
            List.of(new Frame(0, List.of(tick), keys, Set.of())));
    Snapshot snapshot = new Snapshot(NOW, List.of(node), List.of());
    Query.Pins selected = new Query.Pins(List.of(), List.of(keys.get(0).key()), List.of());
    return Stream.of(selected, Query.Pins.NONE)
        .map(pins -> new Query(Range.ONE_MINUTE, Query.MOST_KEYS, Query.Search.ALL, pins))
        .map(query -> Board.of(snapshot, query, new Inspections()))
        .toList();
  }

  /** The first few keys are refused, and the others have used less and less. */
  private static KeyUse use(int rank) {
    int used = LIMIT + 1 - rank;
    return new KeyUse(
        new KeyRef(POLICY, new KeyId(rank, 0), "key " + rank),
        new Counts(used, Math.max(0, 4 - rank), 0),
        new Reading(NOW, Outcome.ALLOWED, used, LIMIT, false, 0, 0, 0));
  }
}
