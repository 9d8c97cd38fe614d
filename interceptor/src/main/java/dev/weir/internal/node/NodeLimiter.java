package dev.weir.internal.node;

import dev.weir.Algorithm;
import dev.weir.Decision;
import dev.weir.RateLimitExceededException;
import dev.weir.RateLimiter;
import dev.weir.internal.engine.Admission;
import dev.weir.internal.engine.Engine;
import dev.weir.internal.engine.Patience;
import dev.weir.internal.key.Charge;
import dev.weir.internal.key.Key;
import dev.weir.internal.policy.Policy;
import dev.weir.internal.policy.Rate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Translates {@link RateLimiter}'s strings for the engine. */
final class NodeLimiter implements RateLimiter {
  private static final Duration LONGEST_BLOCK = Duration.ofDays(36_500);

  private final LiveConfiguration configuration;
  private final boolean enabled;
  private final Engine engine;
  private final Orders orders;
  private final Runnable onClose;

  NodeLimiter(LiveConfiguration configuration, Engine engine, Orders orders, Runnable onClose) {
    this.configuration = configuration;
    this.enabled = configuration.get().settings().enabled();
    this.engine = engine;
    this.orders = orders;
    this.onClose = onClose;
  }

  @Override
  public Decision tryAcquire(String policy, String key) {
    return decide(charge(policy, key, null, OptionalLong.empty()), Patience.NONE);
  }

  @Override
  public Decision tryAcquire(String policy, String key, long cost) {
    return decide(charge(policy, key, null, OptionalLong.of(cost)), Patience.NONE);
  }

  @Override
  public Decision tryAcquire(String policy, String key, String tier) {
    return decide(charge(policy, key, tier, OptionalLong.empty()), Patience.NONE);
  }

  @Override
  public Decision tryAcquire(String policy, String key, String tier, long cost) {
    return decide(charge(policy, key, tier, OptionalLong.of(cost)), Patience.NONE);
  }

  @Override
  public Decision tryAcquire(Map<String, String> keysByPolicy) {
    return decide(keysByPolicy, Patience.NONE);
  }

  @Override
  public Decision acquire(String policy, String key) {
    return orThrow(decide(charge(policy, key, null, OptionalLong.empty()), Patience.THREAD));
  }

  @Override
  public Decision acquire(String policy, String key, long cost) {
    return orThrow(decide(charge(policy, key, null, OptionalLong.of(cost)), Patience.THREAD));
  }

  @Override
  public Decision acquire(String policy, String key, String tier) {
    return orThrow(decide(charge(policy, key, tier, OptionalLong.empty()), Patience.THREAD));
  }

  @Override
  public Decision acquire(String policy, String key, String tier, long cost) {
    return orThrow(decide(charge(policy, key, tier, OptionalLong.of(cost)), Patience.THREAD));
  }

  @Override
  public Decision acquire(Map<String, String> keysByPolicy) {
    return orThrow(decide(keysByPolicy, Patience.THREAD));
  }

  private Decision decide(@Nullable Charge charge, Patience patience) {
    Admission admission = engine.admission(patience);
    if (charge != null) {
      admission.admit(charge);
    }
    return admission;
  }

  private Decision decide(Map<String, String> keysByPolicy, Patience patience) {
    List<Charge> charges = new ArrayList<>(keysByPolicy.size());
    keysByPolicy.forEach(
        (policy, key) -> {
          Charge charge = charge(policy, key, null, OptionalLong.empty());
          if (charge != null) {
            charges.add(charge);
          }
        });
    Admission admission = engine.admission(patience);
    admission.admit(charges);
    return admission;
  }

  private static Decision orThrow(Decision decision) {
    if (!decision.allowed()) {
      throw new RateLimitExceededException(decision);
    }
    return decision;
  }

  /** Null if the call is not to be counted. */
  private @Nullable Charge charge(
      String name, String key, @Nullable String tier, OptionalLong cost) {
    Objects.requireNonNull(key, "key");
    if (!enabled) {
      return null;
    }
    LiveConfiguration.Current current = configuration.current();
    Policy policy = policy(current, name);
    Charge charge = current.charges().given(policy, key, tier, cost.orElse(policy.cost()));
    if (charge != null && cost.isPresent()) {
      checkCost(charge);
    }
    return charge;
  }

  private static void checkCost(Charge charge) {
    Policy policy = charge.policy();
    Rate rate = charge.tier() == null ? policy.rate() : policy.tiers().get(charge.tier());
    long most =
        rate == null || rate.unlimited() || policy.algorithm() == Algorithm.LEAKY_BUCKET
            ? Rate.MAX_COUNT
            : policy.burst().orElse(rate.count());
    if (charge.cost() < 1 || charge.cost() > most) {
      throw new IllegalArgumentException(
          "Policy %s can grant a cost from 1 to %d, not %d"
              .formatted(policy.name(), most, charge.cost()));
    }
  }

  private static Policy policy(LiveConfiguration.Current current, String name) {
    Map<String, Policy> policies = current.configuration().policies();
    Policy policy = policies.get(name);
    if (policy == null) {
      throw new IllegalArgumentException(
          "There is no rate limit policy named \"%s\", only %s"
              .formatted(name, new TreeSet<>(policies.keySet())));
    }
    return policy;
  }

  @Override
  public void reset(String policy, String key) {
    order(policy, key, orders::reset);
  }

  @Override
  public void block(String policy, String key, Duration duration) {
    if (duration.isNegative() || duration.isZero() || duration.compareTo(LONGEST_BLOCK) > 0) {
      throw new IllegalArgumentException(
          "A block lasts more than zero and at most 100 years, not " + duration);
    }
    order(policy, key, (found, parsed) -> orders.block(found, parsed, duration));
  }

  @Override
  public void unblock(String policy, String key) {
    order(policy, key, (found, parsed) -> orders.block(found, parsed, Duration.ZERO));
  }

  private void order(String name, String key, BiConsumer<Policy, Key> order) {
    if (enabled) {
      LiveConfiguration.Current current = configuration.current();
      Policy policy = policy(current, name);
      order.accept(policy, current.charges().key(policy, key));
    }
  }

  @Override
  public void close() {
    onClose.run();
  }
}
