package dev.weir.dashboard.view;

import static dev.weir.dashboard.view.Parts.label;

import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** One big figure, with a line that explains it and room for its course. */
final class Tile extends VBox {
  private final Label figure = label("", "figure");
  private final Label note = label("", "muted");
  private final Plot course = new Plot();

  Tile(String id, String name, Ikon icon) {
    figure.setId(id);
    figure.setMinWidth(USE_PREF_SIZE);

    getChildren()
        .addAll(
            Parts.row(label(name, "field-name"), Parts.spacer(), new FontIcon(icon)),
            Parts.row(figure, Parts.spacer(), course),
            note);
    Parts.styled(this, "panel", "stat");
  }

  void show(String value, String explanation, Curve... curves) {
    figure.setText(value);
    note.setText(explanation);
    course.sparkle(List.of(curves));
  }
}
