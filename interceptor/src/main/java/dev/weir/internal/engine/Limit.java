package dev.weir.internal.engine;

import dev.weir.Algorithm;
import dev.weir.internal.algorithm.Rule;
import dev.weir.internal.key.Charge;
import dev.weir.internal.key.KeyId;
import dev.weir.internal.policy.Mode;
import dev.weir.internal.policy.Policy;
import dev.weir.internal.policy.Rate;
import dev.weir.internal.store.Command.Intent;
import dev.weir.internal.store.Directive;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.Terms;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A policy as it applies to one key now: after its tier, overrides and blocks. Immutable. */
final class Limit {
  private static final long FOREVER = Long.MAX_VALUE;

  final Policy policy;
  final Rate rate;
  final Mode mode;
  final Terms terms;

  /** On the store's clock; zero if the key is not blocked. */
  final long blockedUntil;

  /** How long a lease may last; zero if every call must be decided by the key's owner. */
  final long leaseNanos;

  private final @Nullable String tier;
  private final boolean patient;
  private final Overrides overrides;
  private long validUntil = FOREVER;

  Limit(Charge charge, KeyId key, boolean patient, Overrides overrides, Store store) {
    this.policy = charge.policy();
    this.tier = charge.tier();
    this.patient = patient;
    this.overrides = overrides;

    long now = overrides.isEmpty() ? 0 : store.nowNanos();
    Directive block = directive(key, Directive.Block.class, now);
    Directive setRate = directive(key, Directive.SetRate.class, now);
    Directive setMode = directive(key, Directive.SetMode.class, now);
    blockedUntil = block == null ? 0 : block.untilNanos();
    mode = setMode == null ? policy.mode() : ((Directive.SetMode) setMode.effect()).mode();
    Rate configured =
        tier == null ? policy.rate() : policy.tiers().getOrDefault(tier, policy.rate());
    rate = setRate == null ? configured : ((Directive.SetRate) setRate.effect()).rate();

    long burst = setRate == null ? policy.sizeAt(rate) : rate.count();
    long maxWaitNanos = patient ? policy.maxWait().toNanos() : 0;
    Rule rule =
        rate.unlimited()
            ? null
            : new Rule(
                policy.algorithm(), rate.count(), rate.window().toNanos(), burst, maxWaitNanos);
    long banNanos = mode == Mode.ENFORCE ? policy.ban().toNanos() : 0;
    terms = new Terms(policy.name().hashCode(), rule, policy.concurrency().orElse(0), banNanos);
    boolean eachCallIsHeld = terms.concurrency() > 0 || countsStatus();
    leaseNanos = rule == null || eachCallIsHeld ? 0 : rule.leaseNanos();
  }

  private @Nullable Directive directive(
      KeyId key, Class<? extends Directive.Effect> effect, long now) {
    Directive found = overrides.isEmpty() ? null : overrides.find(policy.name(), key, effect, now);
    if (found != null) {
      validUntil = Math.min(validUntil, found.untilNanos());
    }
    return found;
  }

  /** Whether making this again would give the same. */
  @SuppressWarnings("ReferenceEquality") // A reload makes new policies only when they change.
  boolean fits(Charge charge, boolean patient, Overrides overrides, Store store) {
    return policy == charge.policy()
        && this.overrides == overrides
        && (this.patient == patient || policy.maxWait().isZero())
        && Objects.equals(tier, charge.tier())
        && (validUntil == FOREVER || store.nowNanos() < validUntil);
  }

  boolean countsStatus() {
    return !policy.countStatus().isEmpty();
  }

  /** A charge that another policy may yet undo must not count towards a ban. */
  Intent intent(boolean layered) {
    return countsStatus() || (layered && terms.banNanos() > 0) ? Intent.RESERVE : Intent.CHARGE;
  }

  /** Whether a call may be given a later turn. */
  boolean queues() {
    return policy.algorithm() == Algorithm.LEAKY_BUCKET || !policy.maxWait().isZero();
  }

  boolean unlimited() {
    return terms.rule() == null && terms.concurrency() == 0;
  }

  boolean shadow() {
    return mode == Mode.SHADOW;
  }
}
