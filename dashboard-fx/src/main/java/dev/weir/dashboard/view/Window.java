package dev.weir.dashboard.view;

import dev.weir.dashboard.model.Connection;
import dev.weir.dashboard.model.Memory;
import dev.weir.internal.monitor.Monitor;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** The dashboard's one window: first the connect screen, then a cluster's workspace. */
public final class Window {
  private static final String TITLE = "Weir";

  private final Stage stage;
  private final Memory memory;
  private final StackPane root = new StackPane();
  private final Theme theme;
  private @Nullable Workspace workspace;

  public Window(Stage stage, Memory memory) {
    this.stage = stage;
    this.memory = memory;
    Scene scene = new Scene(root, 1280, 720);
    scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> Buttons.fireShortcut(root, event));
    theme = new Theme(scene, memory);
    stage.setScene(scene);
    stage.setMinWidth(1200);
    stage.setMinHeight(660);
    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> disconnect());
  }

  /** Shows the window, and connects at once if the connection names a cluster. */
  public void show(Connection connection, String secret) {
    ConnectScreen screen = askWhere(connection, secret);
    stage.show();
    if (!connection.cluster().isEmpty()) {
      screen.connect();
    }
  }

  private ConnectScreen askWhere(Connection connection, String secret) {
    disconnect();
    ConnectScreen screen = new ConnectScreen(connection, secret, memory.recent(), this::work);
    stage.setTitle(TITLE);
    root.getChildren().setAll(screen);
    return screen;
  }

  private void work(Connection connection, Monitor monitor) {
    memory.remember(connection);
    workspace = new Workspace(connection, monitor, theme, () -> askWhere(connection, ""));
    stage.setTitle(TITLE + " · " + connection);
    root.getChildren().setAll(workspace);
  }

  private void disconnect() {
    if (workspace != null) {
      workspace.close();
      workspace = null;
    }
  }
}
