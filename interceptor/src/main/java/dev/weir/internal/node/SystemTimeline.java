package dev.weir.internal.node;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weir.internal.engine.Timeline;
import dev.weir.internal.store.DaemonThreads;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/** Real time. Its thread starts with the first task. */
final class SystemTimeline implements Timeline, AutoCloseable {
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, new DaemonThreads("weir-leases"), new ThreadPoolExecutor.DiscardPolicy());

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void sleep(long nanos) {
    LockSupport.parkNanos(nanos);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void schedule(Runnable task, long delayNanos) {
    timer.schedule(task, delayNanos, NANOSECONDS);
  }

  /** Lets the pending tasks run, so that a node that stops gives its leases back. */
  @Override
  public void close() {
    Chores.stop(timer);
  }
}
