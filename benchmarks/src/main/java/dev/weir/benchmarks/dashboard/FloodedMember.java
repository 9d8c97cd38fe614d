package dev.weir.benchmarks.dashboard;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.RateLimiter;
import dev.weir.benchmarks.Jvm;
import dev.weir.benchmarks.Load;
import dev.weir.benchmarks.WeirMember;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A member that calls itself with a million keys, as the benchmark tells it to. */
public final class FloodedMember implements AutoCloseable {
  static final String POLICY = "heap-sliding";
  static final int KEYS = 1_000_000;

  /** Twice as many keys a second as a node can count one by one. */
  private static final int CALLS_PER_TENTH = 200;

  private static final int ABUSERS = 5;
  private static final int THREADS = 32;

  private final RateLimiter limiter;
  private final ScheduledExecutorService trickle = Executors.newSingleThreadScheduledExecutor();

  FloodedMember(RateLimiter limiter) {
    this.limiter = limiter;
  }

  public static void main(String[] arguments) {
    Jvm.quiet();
    try (WeirMember member = new WeirMember(Integer.parseInt(arguments[0]));
        FloodedMember flooded = new FloodedMember(member.node().limiter())) {
      Jvm.serve(line -> Long.toString(flooded.obey(line)));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The trickle runs until the member closes.
  long obey(String line) {
    String[] words = line.split(" ", 2);
    int number = Integer.parseInt(words[1]);
    return switch (words[0]) {
      case "fill" -> {
        AtomicInteger next = new AtomicInteger();
        yield Load.count(THREADS, number, () -> call(next.getAndIncrement())).calls();
      }
      case "trickle" -> {
        trickle.scheduleAtFixedRate(this::trickle, 0, 100, MILLISECONDS);
        yield 0;
      }
      case "flood" -> Load.run(THREADS, Duration.ofMillis(number), () -> this::callAny).calls();
      default -> throw new IllegalArgumentException(line);
    };
  }

  private void trickle() {
    IntStream.range(0, CALLS_PER_TENTH).forEach(i -> callAny());
    IntStream.range(0, ABUSERS).forEach(i -> limiter.tryAcquire(POLICY, "abuser-" + i, 10));
  }

  private long callAny() {
    return call(ThreadLocalRandom.current().nextInt(KEYS));
  }

  private long call(int key) {
    return WeirMember.remaining(limiter.tryAcquire(POLICY, "user-" + key));
  }

  @Override
  public void close() {
    trickle.shutdownNow();
  }
}
