package dev.weir.internal.engine;

import dev.weir.RateLimitEvent;
import dev.weir.internal.store.Answer;
import dev.weir.internal.store.Answer.Cause;
import dev.weir.internal.store.Command;
import dev.weir.internal.store.Command.Intent;
import dev.weir.internal.store.Level;
import dev.weir.internal.store.OpenSlots;
import dev.weir.internal.store.Receipt;
import dev.weir.internal.store.Shard;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.UnavailableException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides one {@link Ticket} by the cheapest way that is exact: a remembered refusal, a lease, or a
 * trip to the key's owner. If the owner does not answer, {@code on-failure} decides.
 */
final class Teller {
  /** A key that calls this often within a lease's time is worth one. */
  private static final int CALLS_FOR_A_LEASE = 4;

  private static final long FIRST_PAUSE_NANOS = 1_000_000;
  private static final long LONGEST_PAUSE_NANOS = 16_000_000;

  private final Store store;
  private final @Nullable Store fallback;
  private final Timeline time;
  private final OpenSlots slots;
  private final LocalKeys keys;
  private final long timeoutNanos;
  private final Consumer<RateLimitEvent> events;

  Teller(Stores stores, Timeline time, LocalKeys keys, Consumer<RateLimitEvent> events) {
    this.store = stores.primary();
    this.fallback = stores.fallback();
    this.slots = stores.slots();
    this.timeoutNanos = stores.timeoutNanos();
    this.time = time;
    this.keys = keys;
    this.events = events;
  }

  /** A store on this node is as quick as any memory of it, and follows another clock. */
  private boolean remote() {
    return fallback != null;
  }

  long now() {
    return remote() ? time.nanoTime() : 0;
  }

  /** Decides the ticket if that takes nothing and asks nobody. */
  void recall(Ticket ticket, long now) {
    Limit limit = ticket.limit;
    if (limit.blockedUntil != 0) {
      ticket.refuse(Outcome.BLOCKED, limit.blockedUntil - store.nowNanos());
    } else if (limit.unlimited()) {
      ticket.pass();
    } else {
      recallWait(ticket, limit.terms.maxWaitNanos(), now);
    }
  }

  private static boolean recallWait(Ticket ticket, long longerThanNanos, long now) {
    Memory memory = Memory.find(ticket.key.memory, ticket.limit.terms, ticket.cost, now);
    if (memory == null || memory.leastWaitNanos(now) <= longerThanNanos) {
      return false;
    }
    ticket.refuse((Answer.Refused) memory.answer(), Math.max(0, now - memory.answeredAt()));
    return true;
  }

  /** Finds out whether this policy too refuses a call that another has refused. */
  void look(Ticket ticket, Budget budget, long now) {
    Memory memory = Memory.find(ticket.key.memory, ticket.limit.terms, ticket.cost, now);
    if (memory != null && memory.answer() instanceof Answer.Room room) {
      ticket.allow(room.level());
    } else {
      ask(ticket, Intent.LOOK, true, 0, budget);
    }
  }

  void take(Ticket ticket, Intent intent, boolean mayWait, Budget budget, long now) {
    if (!mayWait && ticket.limit.terms.maxWaitNanos() > 0 && recallWait(ticket, 0, now)) {
      return;
    }
    if (ticket.limit.leaseNanos == 0 || !remote() || !ticket.key.tracked) {
      ask(ticket, intent, mayWait, 0, budget);
    } else if (!spendLease(ticket, now)) {
      renewLease(ticket, intent, mayWait, budget);
    }
  }

  private static boolean spendLease(Ticket ticket, long now) {
    Lease lease = ticket.key.lease;
    long remaining = lease == null ? -1 : lease.spend(ticket.limit.terms, ticket.cost, now);
    if (lease == null || remaining < 0) {
      return false;
    }
    ticket.outcome = Outcome.ALLOWED;
    ticket.remaining = remaining;
    ticket.resetNanos = lease.resetNanos(now);
    ticket.lease = lease;
    ticket.charged = true;
    return true;
  }

  /** One call asks for the next lease along with its own permits; the others share its trip. */
  private void renewLease(Ticket ticket, Intent intent, boolean mayWait, Budget budget) {
    LocalKey key = ticket.key;
    if (!key.renewing.compareAndSet(false, true)) {
      ask(ticket, intent, mayWait, 0, budget);
      return;
    }
    try {
      long now = time.nanoTime();
      if (!spendLease(ticket, now)) {
        ask(ticket, intent, mayWait, demand(ticket, now), budget);
      }
    } finally {
      key.renewing.set(false);
    }
  }

  /** Ends the key's lease, and says how large the next should be. */
  private long demand(Ticket ticket, long now) {
    LocalKey key = ticket.key;
    long leaseNanos = ticket.limit.leaseNanos;
    long least = CALLS_FOR_A_LEASE * ticket.cost;
    boolean busy = key.latest != null && now - key.askedAt < leaseNanos / CALLS_FOR_A_LEASE;
    key.askedAt = now;
    Lease last = key.lease;
    long measured = 0;
    if (last != null) {
      key.lease = null;
      last.end(store);
      measured = last.demand(leaseNanos, now);
    }
    return measured >= least ? measured : busy ? least : 0;
  }

  private void ask(Ticket ticket, Intent intent, boolean mayWait, long leaseWanted, Budget budget) {
    try {
      ticket.terms = ticket.limit.terms;
      long pause = FIRST_PAUSE_NANOS;
      while (leasedOut(send(store, ticket, intent, mayWait, leaseWanted, budget))) {
        if (intent == Intent.LOOK || ticket.limit.shadow()) {
          ticket.pass(); // Neither may wait, and it is not known to be refused.
          return;
        }
        if (budget.nanos - pause < timeoutNanos / 4) {
          return; // Whoever holds the lease is gone or frozen, so its permits count as spent.
        }
        Lease own = ticket.key.lease;
        if (own != null) {
          own.end(store);
        }
        long before = time.nanoTime();
        time.sleep(pause);
        spend(ticket, budget, before);
        pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
      }
    } catch (UnavailableException e) {
      failOver(ticket, intent, mayWait, budget);
    }
  }

  private static boolean leasedOut(Answer answer) {
    return answer instanceof Answer.Refused refused && refused.cause() == Cause.LEASED_OUT;
  }

  private void failOver(Ticket ticket, Intent intent, boolean mayWait, Budget budget) {
    switch (ticket.limit.policy.onFailure()) {
      case ALLOW -> ticket.pass();
      case REFUSE -> ticket.refuse(Outcome.UNAVAILABLE, Ticket.HINT_NANOS);
      case LOCAL -> {
        ticket.terms = ticket.limit.terms.share(store.nodes(), ticket.cost);
        send(Objects.requireNonNull(fallback), ticket, intent, mayWait, 0, budget);
      }
    }
  }

  private Answer send(
      Store to, Ticket ticket, Intent intent, boolean mayWait, long leaseWanted, Budget budget) {
    LocalKey key = ticket.key;
    boolean wantsSlot = ticket.terms.concurrency() > 0 && intent != Intent.LOOK;
    long claim = wantsSlot ? slots.open(Shard.of(key.id)) : slots.claim();
    Command.Take take =
        new Command.Take(key.id, ticket.terms, ticket.cost, intent, mayWait, claim, leaseWanted);
    long askedAt = now();
    Answer answer;
    try {
      answer = call(to, take, ticket, budget, askedAt);
      record(answer, to, ticket, claim);
    } finally {
      if (wantsSlot && !ticket.holdsSlot) {
        slots.close(claim);
      }
    }
    if (isRemote(to) && key.tracked) {
      remember(answer, ticket, claim, askedAt);
    }
    return answer;
  }

  private void record(Answer answer, Store from, Ticket ticket, long claim) {
    if (answer instanceof Answer.Refused refused) {
      ticket.refuse(refused, 0);
      if (refused.startsEpisode() && !ticket.limit.shadow()) {
        announce(ticket);
      }
      return;
    }
    ticket.allow(answer.level());
    if (answer instanceof Answer.Granted granted) {
      ticket.waitNanos = granted.waitNanos();
      ticket.store = from;
      ticket.receipt = granted.receipt();
      ticket.claim = claim;
      ticket.charged = ticket.terms.rule() != null;
      ticket.reserved = granted.reserved();
      ticket.holdsSlot = ticket.terms.concurrency() > 0;
    }
  }

  private void remember(Answer answer, Ticket ticket, long claim, long askedAt) {
    LocalKey key = ticket.key;
    if (answer instanceof Answer.Granted granted) {
      key.memory = null;
      if (granted.lease() != null) {
        long now = time.nanoTime();
        Lease lease = new Lease(ticket.terms, granted.lease(), answer.level(), claim, askedAt, now);
        key.lease = lease;
        time.schedule(() -> lease.end(store), lease.nanosLeft(now));
      }
    } else if (!(answer instanceof Answer.Refused refused) || refused.firm()) {
      key.memory =
          new Memory(ticket.terms, ticket.cost, answer, askedAt, time.nanoTime(), null)
              .before(key.memory);
    }
  }

  private void announce(Ticket ticket) {
    events.accept(
        new RateLimitEvent(
            ticket.outcome == Outcome.BANNED
                ? RateLimitEvent.Type.BANNED
                : RateLimitEvent.Type.LIMITED,
            ticket.limit.policy.name(),
            keys.label(ticket.verdict(), ticket.key),
            Duration.ofNanos(ticket.resetNanos)));
  }

  /** Ends the ticket's reservation, with a refund or without, and perhaps frees its slot. */
  void settle(Ticket ticket, boolean refund, boolean freeSlot, Budget budget) {
    long permits = refund && ticket.charged ? ticket.cost : 0;
    boolean frees = freeSlot && ticket.holdsSlot;
    if (permits == 0 && !frees && !ticket.reserved) {
      return;
    }
    ticket.charged &= !refund;
    ticket.holdsSlot &= !frees;
    ticket.reserved = false;
    Lease lease = ticket.lease;
    if (lease != null && lease.putBack(permits)) {
      ticket.remaining += permits;
      return;
    }
    Store to = ticket.store == null ? store : ticket.store;
    Receipt receipt = lease == null ? Objects.requireNonNull(ticket.receipt) : lease.receipt();
    Command.Settle settle = new Command.Settle(receipt, ticket.terms, ticket.claim, permits, frees);
    try {
      if (isRemote(to) && budget.nanos <= 0) {
        to.post(settle);
      } else {
        Level level = call(to, settle, ticket, budget, now());
        if (permits > 0 && ticket.outcome == Outcome.ALLOWED) {
          ticket.allow(level);
        }
      }
    } catch (UnavailableException e) {
      // A lost refund errs on the safe side, and the next tick frees the slot.
    } finally {
      if (frees) {
        slots.close(ticket.claim);
      }
      if (permits > 0) {
        ticket.key.memory = null;
      }
    }
  }

  private <R> R call(Store to, Command<R> command, Ticket ticket, Budget budget, long askedAt) {
    if (!isRemote(to)) {
      return to.call(command, 0);
    }
    if (budget.nanos <= 0) {
      throw new UnavailableException("the call has used up its time-out");
    }
    try {
      return to.call(command, budget.nanos);
    } finally {
      spend(ticket, budget, askedAt);
    }
  }

  private void spend(Ticket ticket, Budget budget, long since) {
    long nanos = Math.max(1, time.nanoTime() - since);
    budget.nanos -= nanos;
    ticket.remoteNanos += nanos;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isRemote(Store other) {
    return remote() && other == store;
  }
}
