package dev.weir.internal.engine;

import dev.weir.internal.algorithm.Rule;
import dev.weir.internal.store.Answer;
import dev.weir.internal.store.Level;
import dev.weir.internal.store.Terms;
import org.jspecify.annotations.Nullable;

/** One policy's part in one call: what it decided, and what the call still holds of it. */
final class Ticket {
  /** For refusals that no passing of time is known to end. */
  static final long HINT_NANOS = 1_000_000_000L;

  final Admission call;
  final LocalKey key;
  final Limit limit;
  final long cost;
  @Nullable Ticket next;

  /** Null until decided. */
  @Nullable Outcome outcome;

  /** The terms that the numbers stand under: in an outage, this node's share. */
  Terms terms;

  /** Permits, or slots if {@link #describesSlots}. */
  long remaining = Long.MAX_VALUE;

  long resetNanos;
  boolean describesSlots;

  /** Until the call's turn if it is allowed, and until it would need no waiting if not. */
  long waitNanos;

  /** Time spent on trips to the key's owner. */
  long remoteNanos;

  /** What it took from a store, or else the lease that it spent from. */
  @Nullable Held held;

  @Nullable Lease lease;

  Ticket(Admission call, LocalKey key, Limit limit, long cost) {
    this.call = call;
    this.key = key;
    this.limit = limit;
    this.cost = cost;
    this.terms = limit.terms;
  }

  /** Whether this stops the call. */
  boolean refuses() {
    return outcome != null && outcome != Outcome.ALLOWED && !limit.shadow();
  }

  boolean reserved() {
    return held != null && held.reserved();
  }

  /** Whether it was refused only because it had not yet found a place to wait in. */
  boolean couldWait() {
    return outcome == Outcome.LIMITED && waitNanos <= terms.maxWaitNanos();
  }

  void allow(Level level) {
    outcome = Outcome.ALLOWED;
    waitNanos = 0;
    describesSlots = terms.concurrency() > 0 && level.freeSlots() < level.remaining();
    remaining = describesSlots ? level.freeSlots() : level.remaining();
    resetNanos = describesSlots ? HINT_NANOS : level.resetNanos();
  }

  /** Lets the call pass with no numbers to show. */
  void pass() {
    outcome = Outcome.ALLOWED;
    waitNanos = 0;
    remaining = Long.MAX_VALUE;
  }

  void refuse(Outcome why, long retryNanos) {
    outcome = why;
    remaining = 0;
    resetNanos = Math.max(1, retryNanos);
    describesSlots = why == Outcome.BUSY || terms.rule() == null;
  }

  /** Takes over the owner's refusal, given {@code ageNanos} ago. */
  void refuse(Answer.Refused refused, long ageNanos) {
    waitNanos = refused.waitNanos() - ageNanos;
    long withWaiting = waitNanos - terms.maxWaitNanos();
    switch (refused.cause()) {
      case NO_SLOT -> refuse(Outcome.BUSY, waitNanos);
      case BANNED -> refuse(Outcome.BANNED, withWaiting);
      case NO_PERMITS, LEASED_OUT -> {
        refuse(Outcome.LIMITED, withWaiting > 0 ? withWaiting : waitNanos);
        remaining = Math.min(refused.level().remaining(), cost - 1);
      }
    }
  }

  /** Whether there are numbers to show: not for an unlimited tier, nor if an outage let it pass. */
  boolean limits() {
    return outcome != null && remaining != Long.MAX_VALUE;
  }

  Verdict verdict() {
    Rule rule = terms.rule();
    long most = describesSlots ? terms.concurrency() : rule == null ? Long.MAX_VALUE : rule.burst();
    return new Verdict(
        limit.policy,
        limit.rate,
        outcome == null ? Outcome.ALLOWED : outcome,
        most,
        remaining,
        resetNanos);
  }
}
