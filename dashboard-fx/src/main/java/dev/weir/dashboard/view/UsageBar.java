package dev.weir.dashboard.view;

import dev.weir.dashboard.model.KeyRow;
import dev.weir.dashboard.model.KeyState;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;

/** How much of its limit a key has used. */
final class UsageBar extends HBox {
  private static final PseudoClass NEAR = PseudoClass.getPseudoClass("near");
  private static final PseudoClass SPENT = PseudoClass.getPseudoClass("spent");

  private final ProgressBar bar = new ProgressBar(0);
  private final Label numbers = new Label();

  UsageBar() {
    bar.setMaxWidth(Double.MAX_VALUE);
    getChildren().addAll(Parts.growing(bar), numbers);
    getStyleClass().add("usage");
  }

  void show(KeyRow row) {
    bar.setProgress(row.level().share());
    numbers.setText(row.level().toString());
    pseudoClassStateChanged(NEAR, row.state() == KeyState.NEAR_LIMIT);
    pseudoClassStateChanged(SPENT, row.state().compareTo(KeyState.NEAR_LIMIT) > 0);
  }
}
