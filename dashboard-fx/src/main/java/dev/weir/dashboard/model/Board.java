package dev.weir.dashboard.model;

import dev.weir.internal.monitor.Frame;
import dev.weir.internal.monitor.Snapshot;
import dev.weir.internal.monitor.Tick;
import java.util.Comparator;
import java.util.List;

/**
 * Everything that the dashboard shows at one moment. Immutable.
 *
 * @param nowMillis cluster time; the desktop's clock is never read
 * @param keys the heaviest that match the search, and the pinned ones; the most refused first
 * @param matchingKeys how many keys match the search, listed or not
 * @param mostRefused whatever the search
 * @param actions those that end soonest first
 */
public record Board(
    long nowMillis,
    Query query,
    Traffic traffic,
    List<PolicyRow> policies,
    List<KeyRow> keys,
    int matchingKeys,
    List<KeyRow> mostRefused,
    List<KeyChart> charts,
    List<NodeRow> nodes,
    List<Action> actions) {

  public static Board of(Snapshot snapshot, Query query, Inspections inspections) {
    Scope scope = Scope.of(snapshot, query.range());
    List<Action> actions =
        snapshot.directives().stream()
            .map(Action::new)
            .sorted(Comparator.comparingLong(Action::untilMillis))
            .toList();
    Traffic.Sum traffic = new Traffic.Sum(scope.timeline());
    for (Frame frame : scope.frames()) {
      for (Tick tick : frame.ticks()) {
        tick.policies().values().forEach(c -> traffic.add(tick.startMillis(), tick.endMillis(), c));
      }
    }
    KeyTotals totals = new KeyTotals(scope.frames());
    List<PolicyRow> policies = PolicyRows.of(scope, totals, actions);
    KeyRows keys = new KeyRows(scope, query, totals, policies, actions, inspections);
    return new Board(
        snapshot.nowMillis(),
        query,
        traffic.traffic(),
        policies,
        keys.listed(),
        keys.matching(),
        keys.mostRefused(),
        keys.charts(),
        snapshot.nodes().stream()
            .filter(node -> node.member() || !scope.frames(node).isEmpty())
            .map(node -> NodeRow.of(node, scope))
            .sorted(
                Comparator.comparing((NodeRow node) -> node.state() == NodeRow.State.LEFT)
                    .thenComparing(node -> node.head().address()))
            .toList(),
        actions);
  }

  public long members() {
    return nodes.stream().filter(node -> node.state() != NodeRow.State.LEFT).count();
  }

  public long keysHeld() {
    return nodes.stream()
        .filter(node -> node.state() != NodeRow.State.LEFT)
        .mapToLong(node -> node.head().keysHeld())
        .sum();
  }

  public int activeKeys() {
    return policies.stream().mapToInt(PolicyRow::activeKeys).sum();
  }

  /** Whether any policy had more keys than could be counted one by one. */
  public boolean estimated() {
    return policies.stream().anyMatch(PolicyRow::estimated);
  }
}
