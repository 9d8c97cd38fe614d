package dev.weir.internal.simulation;

import dev.weir.internal.store.DaemonThreads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Simulated time in which ordinary blocking code runs. Each actor has a thread, but only one runs
 * at a time and events decide which, so a seed always gives the same history.
 */
final class World {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(new DaemonThreads("actor"));

  /** Runs a task, or hands the turn to an actor. */
  private record Event(long at, long order, Runnable task, Semaphore actor) {}

  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::order));
  private final List<CompletableFuture<Void>> actors = new ArrayList<>();
  private Semaphore running;
  private long now;
  private long order;

  long now() {
    return now;
  }

  void at(long time, Runnable task) {
    events.add(new Event(Math.max(now, time), order++, task, null));
  }

  void start(Runnable actor) {
    Semaphore turn = new Semaphore(0);
    events.add(new Event(now, order++, null, turn));
    actors.add(
        CompletableFuture.runAsync(
            () -> {
              turn.acquireUninterruptibly();
              try {
                actor.run();
              } finally {
                handOver();
              }
            },
            THREADS));
  }

  /** Blocks the running actor while the others go on. */
  void sleepUntil(long time) {
    Semaphore self = running;
    events.add(new Event(Math.max(now, time), order++, null, self));
    handOver();
    self.acquireUninterruptibly();
  }

  private void handOver() {
    for (Event event = events.poll(); event != null; event = events.poll()) {
      now = event.at;
      if (event.actor != null) {
        running = event.actor;
        event.actor.release();
        return;
      }
      event.task.run();
    }
  }

  /** Runs until every actor has ended. */
  void run() {
    handOver();
    actors.forEach(CompletableFuture::join);
  }
}
