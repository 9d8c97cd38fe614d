package dev.weir.dashboard.view;

import static dev.weir.dashboard.view.Parts.label;
import static dev.weir.dashboard.view.Parts.showIf;

import dev.weir.dashboard.model.Action;
import dev.weir.dashboard.model.Board;
import dev.weir.dashboard.model.KeyChart;
import dev.weir.dashboard.model.KeyRow;
import dev.weir.dashboard.model.Words;
import dev.weir.dashboard.view.Curve.Stroke;
import dev.weir.internal.monitor.KeyRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The selected keys' charts, and what can be done to one of them. */
final class KeyDetail extends VBox {
  private final Label name = Parts.named("selected", label("", "title"));
  private final Label note = label("", "muted");
  private final Badge state = new Badge();
  private final TimeChart usage = Parts.named("usage", new TimeChart("Usage"));
  private final TimeChart calls = Parts.named("calls", new TimeChart("Calls per second"));
  private final Button watch;
  private final Button block;
  private final Button unblock;
  private final List<Button> buttons;
  private final HBox head = Parts.row(name, state, note, Parts.spacer());
  private final HBox charts = Parts.columns(usage, calls);
  private final Label advice =
      label(
          "Select a key to chart it and act on it. Ctrl-click more keys to compare them.", "muted");
  private Optional<KeyRow> shown = Optional.empty();
  private Optional<Action> blockInForce = Optional.empty();

  KeyDetail(Desk desk, Operator operator) {
    super(8);
    watch = button("Watch", Feather.STAR, KeyCode.D, row -> desk.watch(row.key(), !row.watched()));
    block = button("Block…", Feather.LOCK, KeyCode.B, row -> operator.block(row.key()));
    unblock =
        button("Unblock…", Feather.UNLOCK, KeyCode.U, row -> blockInForce.ifPresent(operator::end));
    buttons =
        List.of(
            watch,
            button("Reset…", Feather.ROTATE_CCW, KeyCode.R, row -> operator.reset(row.key())),
            button(
                "Override…",
                Feather.EDIT_3,
                KeyCode.O,
                row -> operator.override(row.key().policy(), row.key())),
            Parts.styled(block, "harmful"),
            unblock);
    head.getChildren().addAll(buttons);
    head.setMinHeight(34);
    getChildren().addAll(advice, head, Parts.growing(charts));
    expand(false);
  }

  private Button button(String text, Feather icon, KeyCode key, Consumer<KeyRow> action) {
    String verb = text.replace("…", "");
    String id = verb.toLowerCase(Locale.ROOT);
    return Buttons.shortcut(key, verb, Buttons.of(id, text, icon, () -> shown.ifPresent(action)));
  }

  private void expand(boolean expanded) {
    showIf(!expanded, advice);
    showIf(expanded, head);
    showIf(expanded, charts);
    setVgrow(this, expanded ? Priority.ALWAYS : null);
  }

  void show(Board board) {
    List<KeyChart> selected = board.charts();
    shown = selected.size() == 1 ? Optional.of(selected.get(0).row()) : Optional.empty();
    expand(!selected.isEmpty());
    showIf(shown.isPresent(), state);
    buttons.forEach(button -> showIf(shown.isPresent(), button));
    if (selected.size() == 1) {
      showOne(selected.get(0), board);
    } else {
      compare(selected);
    }
  }

  private void showOne(KeyChart chart, Board board) {
    KeyRow row = chart.row();
    KeyRef key = row.key();
    List<Action> actions =
        board.actions().stream().filter(a -> key.id().equals(a.directive().key())).toList();
    blockInForce = actions.stream().filter(Action::isBlock).findFirst();
    name.setText(row.label());
    state.show(row.state());
    StringBuilder words = new StringBuilder("under " + key.policy());
    for (Action action : actions) {
      words.append(
          " · %s for %s"
              .formatted(action.effect(), Words.span(action.untilMillis() - board.nowMillis())));
    }
    note.setText(words.toString());
    watch.setText(row.watched() ? "Unwatch" : "Watch");
    showIf(blockInForce.isEmpty(), block);
    showIf(blockInForce.isPresent(), unblock);
    usage.show(
        row.level().slots() ? "Calls in flight" : "Permits in use",
        List.of(
            new Curve("Used", chart.used(), "allowed", Stroke.AREA),
            new Curve("Limit", chart.limit(), "limit", Stroke.DASHED)));
    calls.show("Calls per second", Curve.of(chart.traffic()));
  }

  private void compare(List<KeyChart> selected) {
    name.setText("Comparing " + Words.count(selected.size(), "key"));
    note.setText("dashed lines are their limits");
    List<Curve> used = new ArrayList<>();
    List<Curve> refused = new ArrayList<>();
    for (int at = 0; at < selected.size(); at++) {
      KeyChart chart = selected.get(at);
      String label = chart.row().label();
      boolean ambiguous = selected.stream().filter(c -> c.row().label().equals(label)).count() > 1;
      String legend = ambiguous ? chart.row().key().policy() + " " + label : label;
      used.add(Curve.numbered(at, legend, chart.used(), Stroke.LINE));
      used.add(Curve.numbered(at, "", chart.limit(), Stroke.DASHED));
      refused.add(Curve.numbered(at, legend, chart.traffic().refused(), Stroke.LINE));
    }
    usage.show("In use", used);
    calls.show("Refused per second", refused);
  }
}
