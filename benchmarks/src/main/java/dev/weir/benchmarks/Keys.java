package dev.weir.benchmarks;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The callers of the workloads, made before the clock starts. */
final class Keys {
  static final String[] USERS = make(100_000, i -> "user-" + i);
  static final String[] ADDRESSES = make(10_000, i -> "10.1." + i / 250 + "." + i % 250);

  private Keys() {}

  private static String[] make(int count, IntFunction<String> key) {
    return IntStream.range(0, count).mapToObj(key).toArray(String[]::new);
  }

  static <T> T any(T[] of) {
    return of[ThreadLocalRandom.current().nextInt(of.length)];
  }

  /** Zipf's law: the nth caller calls an nth as often as the first. */
  static String skewed() {
    return USERS[(int) Math.pow(USERS.length, ThreadLocalRandom.current().nextDouble()) - 1];
  }
}
