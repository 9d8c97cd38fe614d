package dev.weir.dashboard.view;

import static dev.weir.dashboard.view.Parts.growing;
import static dev.weir.dashboard.view.Parts.named;
import static dev.weir.dashboard.view.Parts.styled;

import dev.weir.dashboard.model.Board;
import dev.weir.dashboard.model.Connection;
import dev.weir.dashboard.model.Feed;
import dev.weir.dashboard.report.Csv;
import dev.weir.internal.monitor.KeyRef;
import dev.weir.internal.monitor.Monitor;
import dev.weir.internal.store.DaemonThreads;
import java.io.File;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;

/** One cluster's pages, and the bars around them. */
final class Workspace extends StackPane {
  private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");

  private final Desk desk;
  private final Dialogs dialogs;
  private final SideBar sideBar;
  private final TopBar topBar;
  private final KeysScreen keys;
  private final Label staleness = named("stale", Parts.label("", "failure", "banner"));
  private final StackPane content = styled(new StackPane(), "page");
  private final Map<Page, Screen> screens = new EnumMap<>(Page.class);
  private Page page = Page.OVERVIEW;
  private Feed.@Nullable Update latest;

  Workspace(Connection connection, Monitor monitor, Theme theme, Runnable disconnect) {
    HBox body = styled(new HBox(), "body");
    desk = new Desk(monitor, this::show);
    dialogs = new Dialogs(this, body);
    Operator operator = new Operator(desk.feed(), dialogs);
    keys = new KeysScreen(desk, operator);
    screens.put(Page.OVERVIEW, new OverviewScreen(operator, this::openKey));
    screens.put(Page.KEYS, keys);
    screens.put(Page.POLICIES, new PoliciesScreen(operator));
    screens.put(Page.NODES, new NodesScreen());
    screens.put(Page.ACTIONS, new ActionsScreen(operator, dialogs));
    sideBar = new SideBar(connection, this::open, disconnect);
    topBar = new TopBar(desk, theme, this::export, this::search);
    Parts.showIf(false, staleness);
    VBox main = new VBox(topBar, staleness, growing(content));
    main.setMinWidth(0);
    body.getChildren().addAll(sideBar, growing(main));
    getChildren().add(body);
    open(page);
  }

  private Screen screen() {
    return Objects.requireNonNull(screens.get(page));
  }

  private void open(Page next) {
    page = next;
    sideBar.mark(page);
    topBar.title(page.title);
    content.getChildren().setAll(screen().node());
    if (latest != null) {
      screen().show(latest.board());
    }
    screen().table().requestFocus();
  }

  private void openKey(KeyRef key) {
    open(Page.KEYS);
    keys.reveal(key);
  }

  private void search() {
    open(Page.KEYS);
    keys.focusSearch();
  }

  /** A screen's first layout loads its controls' code, which is better done before it is wanted. */
  private void rehearse(Board board) {
    for (Screen screen : screens.values()) {
      content.getChildren().setAll(screen.node());
      screen.show(board);
      // The first pass makes a table's rows, the second styles their cells.
      for (int pass = 0; pass < 2; pass++) {
        getScene().getRoot().applyCss();
        getScene().getRoot().layout();
      }
    }
    open(page);
  }

  private void show(Feed.Update update) {
    if (latest == null && getScene() != null) {
      rehearse(update.board());
    }
    latest = update;
    topBar.show(update);
    sideBar.show(update.board());
    staleness.setText(update.stale().orElse(""));
    Parts.showIf(update.stale().isPresent(), staleness);
    content.pseudoClassStateChanged(STALE, update.stale().isPresent());
    screen().show(update.board());
  }

  private void export() {
    List<List<Object>> cells = screen().table().cells();
    FileChooser chooser = new FileChooser();
    chooser.setInitialFileName("weir-" + page.id() + ".csv");
    File file = chooser.showSaveDialog(getScene().getWindow());
    if (file != null) {
      try {
        Csv.write(cells, file.toPath());
        dialogs.tell("Exported to " + file);
      } catch (IOException e) {
        dialogs.tell("Could not export: " + e);
      }
    }
  }

  /** Leaving a cluster that is away can take seconds, which the window does not wait for. */
  void close() {
    new DaemonThreads("weir-disconnect").newThread(desk.feed()::close).start();
  }
}
