package dev.weir.internal.engine;

/** A node's monotonic time. The simulation runs the engine on its own. */
public interface Timeline {
  long nanoTime();

  void sleep(long nanos);

  /** Runs a short task that does not block. */
  void schedule(Runnable task, long delayNanos);
}
