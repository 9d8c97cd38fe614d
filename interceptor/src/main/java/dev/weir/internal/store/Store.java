package dev.weir.internal.store;

/** Where the counters are. Each command runs atomically and at most once. Thread-safe. */
public interface Store {
  /**
   * Runs a command.
   *
   * @throws UnavailableException if there is no reply in time; the command may still have run
   */
  <R> R call(Command<R> command, long timeoutNanos);

  /** Sends a command without waiting. It runs before this thread's later ones, or is lost. */
  void post(Command<?> command);

  /** Nanoseconds since the epoch, on the clock that the counters follow. */
  long nowNanos();

  /** Among how many nodes the limits were last shared. */
  int nodes();
}
