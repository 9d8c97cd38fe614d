package dev.weir.demo;

import static java.lang.System.out;

import dev.weir.harness.Child;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CopyOnWriteArrayList;

/** The dashboard's process: its window, or its text view where there is no display. */
final class Dashboard implements AutoCloseable {
  private static final int NO_DISPLAY = 3;

  private final List<String> command;
  private final List<Child> started = new CopyOnWriteArrayList<>();

  Dashboard(Path project, int clusterPort) {
    command =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-jar",
            project.resolve("dashboard-fx/target/weir-dashboard.jar").toString(),
            "--cluster=shop",
            "--members=127.0.0.1:" + clusterPort + ",127.0.0.1:" + (clusterPort + 1));
  }

  void open() {
    out.println("Opening the dashboard: " + String.join(" ", command));
    new Thread(this::show, "dashboard").start();
  }

  private void show() {
    if (run(command) == NO_DISPLAY) {
      var text = new ArrayList<>(command);
      text.add("--text");
      run(text);
    }
  }

  /** Through a pipe the text view appends tables; on the terminal it would wipe the curl lines. */
  // A Scanner ends quietly when close() cuts the pipe.
  private int run(List<String> arguments) {
    Child child = Child.start(new ProcessBuilder(arguments).redirectErrorStream(true));
    started.add(child);
    new Scanner(child.process().inputReader()).useDelimiter("\\R").forEachRemaining(out::println);
    return child.process().onExit().join().exitValue();
  }

  @Override
  public void close() {
    started.forEach(Child::close);
  }
}
