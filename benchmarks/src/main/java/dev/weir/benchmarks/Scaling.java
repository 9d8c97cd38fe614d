package dev.weir.benchmarks;

import dev.weir.RateLimiter;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A whole decision with no network: does its cost grow with the limit or the number of keys? */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class Scaling {
  @Param({"sliding-window", "fixed-window", "token-bucket", "leaky-bucket"})
  public String algorithm;

  @Param({"100", "10000000"})
  public long limit;

  @Param({"1", "100000"})
  public int keys;

  private RateLimiter limiter;
  private String[] users;

  @Setup
  public void start() {
    limiter =
        RateLimiter.inMemory(
            Map.of(
                "ratelimit.policy.api.rate",
                limit + "/min",
                "ratelimit.policy.api.algorithm",
                algorithm,
                "ratelimit.policy.api.key",
                "user"),
            InstantSource.system());
    users = Arrays.copyOf(Keys.USERS, keys);
  }

  @Benchmark
  public long decide() {
    return WeirMember.remaining(limiter.tryAcquire("api", Keys.any(users)));
  }
}
