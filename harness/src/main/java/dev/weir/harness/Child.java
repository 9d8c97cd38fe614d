package dev.weir.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A process that ends with this JVM at the latest, also on Ctrl-C. */
public record Child(Process process) implements AutoCloseable {
  private static final Set<Child> running = ConcurrentHashMap.newKeySet();
  private static boolean exiting;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Child::closeAll, "end-children"));
  }

  /** Starts the process, unless this JVM is already on its way out. */
  public static synchronized Child start(ProcessBuilder command) {
    if (exiting) {
      throw new IllegalStateException("The JVM is exiting");
    }
    try {
      var child = new Child(command.start());
      running.add(child);
      return child;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static synchronized void closeAll() {
    exiting = true;
    running.forEach(Child::close);
  }

  /** Kills the process and those that it started, and waits until it is gone. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    running.remove(this);
  }
}
