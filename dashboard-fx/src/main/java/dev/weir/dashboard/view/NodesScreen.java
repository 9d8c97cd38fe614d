package dev.weir.dashboard.view;

import static dev.weir.dashboard.view.Parts.growing;

import dev.weir.dashboard.model.Board;
import dev.weir.dashboard.model.NodeRow;
import dev.weir.dashboard.model.Series;
import dev.weir.dashboard.model.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The members, what each decides, and how fast. */
final class NodesScreen implements Screen {
  private final LiveTable<NodeRow> table =
      new LiveTable<>(
          "nodes",
          row -> row.head().node(),
          List.of(
              Column.<NodeRow>text("Node", 170, row -> row.head().address()).styled("names"),
              measure("Calls/s", 90, row -> row.traffic().total().lately(), Words::brief),
              Column.count("Refused", 100, row -> row.traffic().counts().refused()),
              Column.trend(130, NodeRow::traffic),
              Column.count("Keys held", 105, row -> row.head().keysHeld()),
              measure("Decided locally", 135, NodeRow::localShare, Words::percent),
              measure("Latency, ms", 120, NodeRow::tripMillis, Words::brief),
              Column.<NodeRow, Badge>of("State", 160, Badge::new, (b, row) -> b.show(row.state()))
                  .by(NodeRow::state)
                  .fixed()));
  private final TimeChart calls = new TimeChart("Calls per second");
  private final TimeChart latency =
      new TimeChart("Latency of decisions that ask a key's owner, mean in ms");
  private final VBox node =
      new VBox(Parts.GAP, Parts.panel(growing(table)), growing(calls), growing(latency));

  NodesScreen() {
    table.setPlaceholder(
        Parts.emptyState(
            Feather.SERVER,
            "No node has reported yet",
            "Each reports once a second after joining."));
  }

  private static Column<NodeRow> measure(
      String title, double width, Function<NodeRow, Double> value, Function<Double, String> words) {
    return Column.figure(title, width, value, value.andThen(words));
  }

  @Override
  public void show(Board board) {
    table.fitRows(board.nodes().size(), 6);
    table.show(board.nodes());
    calls.show(curves(board.nodes(), row -> row.traffic().total()));
    latency.show(curves(board.nodes(), NodeRow::tripMillisCourse));
  }

  private static List<Curve> curves(List<NodeRow> nodes, Function<NodeRow, Series> series) {
    return IntStream.range(0, nodes.size())
        .mapToObj(
            at -> {
              NodeRow row = nodes.get(at);
              return Curve.numbered(at, row.head().address(), series.apply(row), Curve.Stroke.LINE);
            })
        .toList();
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public LiveTable<?> table() {
    return table;
  }
}
