package dev.weir.benchmarks.dashboard;

import dev.weir.benchmarks.Jvm;
import dev.weir.dashboard.model.Connection;
import dev.weir.dashboard.model.Memory;
import dev.weir.dashboard.view.Window;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.prefs.Preferences;
import javafx.application.Platform;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableView;
import javafx.stage.Stage;

/** The real window with no display and the software renderer, worked and timed on request. */
public final class WatchedWindow {
  private static final long PROBE_NANOS = 5_000_000;

  private final Connection connection;
  private final AtomicLong longestStallNanos = new AtomicLong();
  private Stage stage = onFx(Stage::new);

  private WatchedWindow(Connection connection) {
    this.connection = connection;
  }

  public static void main(String[] arguments) {
    Jvm.quiet();
    System.setProperty("glass.platform", "Monocle");
    System.setProperty("monocle.platform", "Headless");
    System.setProperty("prism.order", "sw");
    Platform.setImplicitExit(false);
    Platform.startup(() -> {});
    WatchedWindow window = new WatchedWindow(new Connection(arguments[0], arguments[1]));
    new Thread(window::probe, "probe").start();
    Jvm.serve(line -> Long.toString(window.obey(line)));
    System.exit(0);
  }

  /** A task waits for the pulse or the update before it, so the longest wait bounds them all. */
  private void probe() {
    while (true) {
      long posted = System.nanoTime();
      longestStallNanos.accumulateAndGet(onFx(System::nanoTime) - posted, Math::max);
      LockSupport.parkNanos(PROBE_NANOS);
    }
  }

  private long obey(String line) {
    String[] words = line.split(" ", 2);
    switch (words[0]) {
      case "open" -> {
        stage = onFx(this::open);
        awaitText("Live");
      }
      case "close" -> run(stage::close);
      case "click" -> run(() -> ((ButtonBase) stage.getScene().lookup("#" + words[1])).fire());
      case "select" ->
          run(
              () ->
                  ((TableView<?>) stage.getScene().lookup("#keys")).getSelectionModel().select(0));
      case "await" -> awaitText(words[1]);
      case "stall" -> {
        return longestStallNanos.getAndSet(0) / 1_000_000;
      }
      case "heap" -> {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
      }
      default -> throw new IllegalArgumentException(line);
    }
    return 0;
  }

  private Stage open() {
    Stage fresh = new Stage();
    Memory memory = new Memory(Preferences.userRoot().node("dev/weir/benchmarks"));
    new Window(fresh, memory).show(connection, "");
    return fresh;
  }

  private void awaitText(String text) {
    for (int looks = 0; !onFx(() -> shows(text)); looks++) {
      if (looks == 3_000) {
        throw new IllegalStateException("The window never showed " + text);
      }
      LockSupport.parkNanos(4 * PROBE_NANOS);
    }
  }

  private boolean shows(String text) {
    return stage.getScene().getRoot().lookupAll(".label").stream()
        .anyMatch(node -> node instanceof Labeled label && text.equals(label.getText()));
  }

  private static void run(Runnable work) {
    CompletableFuture.runAsync(work, Platform::runLater).join();
  }

  private static <T> T onFx(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Platform::runLater).join();
  }
}
