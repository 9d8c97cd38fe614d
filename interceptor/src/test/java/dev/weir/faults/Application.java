package dev.weir.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.Decision;
import dev.weir.RateLimiter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.ConfigProvider;

/**
 * What a {@link Jvm} runs: a limiter configured by system properties, which answers each line on
 * standard input with one on standard output. It leaves the cluster when its input ends, and dies
 * if a call throws.
 */
final class Application {
  private static final Executor NEW_THREAD = work -> new Thread(work).start();

  private final RateLimiter limiter;
  private CompletableFuture<Tally> load = CompletableFuture.completedFuture(Tally.NONE);
  private volatile boolean loading;

  private Application(RateLimiter limiter) {
    this.limiter = limiter;
  }

  public static void main(String[] arguments) throws IOException {
    try (RateLimiter limiter = RateLimiter.create(ConfigProvider.getConfig())) {
      Application application = new Application(limiter);
      BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        System.out.println(application.answer(List.of(line.split(" "))));
      }
      application.loading = false;
    }
  }

  private Object answer(List<String> words) {
    return switch (words.get(0)) {
      case "call" ->
          call(words.get(1), words.get(2), at(words, 3), at(words, 4), at(words, 5)).line();
      case "remaining" ->
          LongStream.range(0, at(words, 3))
              .map(key -> limiter.tryAcquire(words.get(1), words.get(2) + key).remaining())
              .sum();
      case "hold" -> limiter.tryAcquire(words.get(1), words.get(2)).allowed();
      case "load" -> {
        loading = true;
        load =
            CompletableFuture.supplyAsync(
                () -> callWhileLoading(words.get(1), words.get(2), at(words, 3)), NEW_THREAD);
        yield true;
      }
      case "unload" -> {
        loading = false;
        yield load.join().line();
      }
      case "heap" -> {
        ManagementFactory.getMemoryMXBean().gc();
        yield ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      }
      case "clock" -> System.currentTimeMillis();
      default -> throw new IllegalArgumentException(words.toString());
    };
  }

  private static long at(List<String> words, int index) {
    return Long.parseLong(words.get(index));
  }

  private Tally call(String policy, String prefix, long keys, long callsEach, long threads) {
    AtomicLong calls = new AtomicLong();
    List<CompletableFuture<Tally>> callers =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> callUntil(keys * callsEach, calls, policy, prefix, keys), NEW_THREAD))
            .limit(threads)
            .toList();
    return callers.stream().map(CompletableFuture::join).reduce(Tally.NONE, Tally::plus);
  }

  private Tally callUntil(long total, AtomicLong calls, String policy, String prefix, long keys) {
    Tally tally = Tally.NONE;
    for (long call = calls.getAndIncrement(); call < total; call = calls.getAndIncrement()) {
      tally = tally.plus(callOnce(policy, prefix + (call % keys)));
    }
    return tally;
  }

  private Tally callWhileLoading(String policy, String prefix, long keys) {
    Tally tally = Tally.NONE;
    for (long call = 0; loading; call++) {
      tally = tally.plus(callOnce(policy, prefix + (call % keys)));
      LockSupport.parkNanos(MILLISECONDS.toNanos(2));
    }
    return tally;
  }

  private Tally callOnce(String policy, String key) {
    long start = System.nanoTime();
    try (Decision decision = limiter.tryAcquire(policy, key)) {
      return Tally.of(decision, Duration.ofNanos(System.nanoTime() - start));
    }
  }
}
