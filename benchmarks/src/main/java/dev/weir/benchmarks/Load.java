package dev.weir.benchmarks;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Threads that call in a closed loop. Every seventeenth call is timed, since reading the clock
 * costs as much as a fast decision; so the fastest latencies include one such reading.
 */
public final class Load {
  private static final int UNTIMED_CALLS = 16;

  /** What one round did. */
  public record Result(long calls, long passed, long nanos, Histogram latency) {
    public double perSecond() {
      return calls * 1e9 / nanos;
    }
  }

  private final CountDownLatch go = new CountDownLatch(1);
  private volatile boolean stopped;

  private Load() {}

  /** Runs for a time. Each thread gets its call from the supplier. */
  public static Result run(int threads, Duration time, Supplier<Call> calls) {
    return new Load().drive(threads, time, Long.MAX_VALUE, calls);
  }

  /** Makes so many calls, or a few less if the threads cannot share them evenly. */
  public static Result count(int threads, long total, Call call) {
    return new Load().drive(threads, Duration.ZERO, total / threads, () -> call);
  }

  private Result drive(int threads, Duration time, long callsEach, Supplier<Call> calls) {
    List<CompletableFuture<Result>> workers =
        Stream.generate(calls)
            .limit(threads)
            .map(
                call ->
                    CompletableFuture.supplyAsync(
                        () -> work(call, callsEach), task -> new Thread(task).start()))
            .toList();
    long start = System.nanoTime();
    go.countDown();
    while (System.nanoTime() - start < time.toNanos()) {
      LockSupport.parkNanos(time.toNanos() - (System.nanoTime() - start));
    }
    stopped = !time.isZero();
    Histogram latency = new Histogram(2);
    long made = 0;
    long passed = 0;
    for (CompletableFuture<Result> worker : workers) {
      Result part = worker.join();
      latency.add(part.latency);
      made += part.calls;
      passed += part.passed;
    }
    return new Result(made, passed, System.nanoTime() - start, latency);
  }

  private Result work(Call call, long most) {
    Histogram latency = new Histogram(2);
    try {
      go.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    long made = 0;
    long passed = 0;
    for (int untimed = 0; !stopped && made < most; made++) {
      boolean timed = untimed++ == UNTIMED_CALLS;
      long before = timed ? System.nanoTime() : 0;
      passed += call.make() >= 0 ? 1 : 0;
      if (timed) {
        latency.recordValue(System.nanoTime() - before);
        untimed = 0;
      }
    }
    return new Result(made, passed, 0, latency);
  }
}
