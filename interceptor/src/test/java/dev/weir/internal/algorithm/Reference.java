package dev.weir.internal.algorithm;

import static java.math.BigInteger.ZERO;

import dev.weir.Algorithm;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * One key's limiter, straight from the definitions: it keeps every call and works from them all.
 */
public final class Reference {
  private record Taken(long at, long cost) {}

  private final Rule rule;
  private final List<Taken> history = new ArrayList<>();

  public Reference(Rule rule) {
    this.rule = rule;
  }

  /** Records a call. Times must not go back. */
  public void take(long now, long cost) {
    history.add(new Taken(now, cost));
  }

  public boolean passes(long now, long cost) {
    return waitNanos(now, cost) <= rule.maxWaitNanos();
  }

  public long waitNanos(long now, long cost) {
    long window = rule.windowNanos();
    return switch (rule.algorithm()) {
      case FIXED_WINDOW -> used(now) + cost <= rule.count() ? 0 : window - now % window;
      case SLIDING_WINDOW ->
          used(now) + cost <= rule.count()
              ? 0
              : history.stream()
                      .mapToLong(taken -> taken.at + window)
                      .filter(then -> then > now && used(then) + cost <= rule.count())
                      .findFirst()
                      .orElseThrow()
                  - now;
      case TOKEN_BUCKET -> timeToDrain(level(now).add(permits(cost - rule.burst())));
      case LEAKY_BUCKET -> timeToDrain(level(now));
    };
  }

  /** Whole permits in use. */
  public long used(long now) {
    long window = rule.windowNanos();
    if (rule.algorithm() == Algorithm.TOKEN_BUCKET || rule.algorithm() == Algorithm.LEAKY_BUCKET) {
      return divideUp(level(now), window);
    }
    boolean fixed = rule.algorithm() == Algorithm.FIXED_WINDOW;
    return history.stream()
        .filter(taken -> fixed ? taken.at / window == now / window : taken.at + window > now)
        .mapToLong(Taken::cost)
        .sum();
  }

  /** In permits times the window, so that it is a whole number. */
  private BigInteger level(long now) {
    BigInteger level = ZERO;
    long at = 0;
    for (Taken taken : history) {
      level = drain(level, taken.at - at).add(permits(taken.cost));
      at = taken.at;
    }
    return drain(level, now - at);
  }

  private BigInteger drain(BigInteger level, long nanos) {
    return level
        .subtract(BigInteger.valueOf(nanos).multiply(BigInteger.valueOf(rule.count())))
        .max(ZERO);
  }

  private BigInteger permits(long count) {
    return BigInteger.valueOf(count).multiply(BigInteger.valueOf(rule.windowNanos()));
  }

  private long timeToDrain(BigInteger level) {
    return divideUp(level.max(ZERO), rule.count());
  }

  private static long divideUp(BigInteger value, long by) {
    return value.add(BigInteger.valueOf(by - 1)).divide(BigInteger.valueOf(by)).longValueExact();
  }
}
