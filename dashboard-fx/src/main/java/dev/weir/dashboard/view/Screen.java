package dev.weir.dashboard.view;

import dev.weir.dashboard.model.Board;
import javafx.scene.Node;

/** One page of the workspace. Only the one in view is handed boards. */
interface Screen {
  Node node();

  void show(Board board);

  /** The table that an export writes. */
  LiveTable<?> table();
}
