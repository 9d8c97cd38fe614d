package dev.weir.internal.engine;

import dev.weir.internal.store.Answer;
import dev.weir.internal.store.Command.Fate;
import dev.weir.internal.store.Command.Intent;
import dev.weir.internal.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides one {@link Ticket} by the cheapest way that is exact: a remembered refusal, a lease, or
 * else a trip to the key's owner.
 */
final class Teller {
  /** A key that calls this often within a lease's time is worth one. */
  private static final int CALLS_FOR_A_LEASE = 4;

  private final Trips trips;
  private final Store store;
  private final Timeline time;

  /** A store on this node is as quick as any memory of it, and follows another clock. */
  private final boolean remembers;

  Teller(Stores stores, Trips trips, Timeline time) {
    this.trips = trips;
    this.store = stores.primary();
    this.time = time;
    this.remembers = stores.remote();
  }

  long now() {
    return remembers ? time.nanoTime() : 0;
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
  void look(Ticket ticket, long now) {
    Memory memory = Memory.find(ticket.key.memory, ticket.limit.terms, ticket.cost, now);
    if (memory != null && memory.answer() instanceof Answer.Room room) {
      ticket.allow(room.level());
    } else {
      ask(ticket, Intent.LOOK, true, 0);
    }
  }

  /**
   * Takes this ticket and those that follow it to the same shard on one trip, if there are any.
   * Those after a refusal stay undecided, as does one that has to wait for leases.
   */
  void takeWithFollowers(Ticket first, long now) {
    if (!remembers || !follows(first.next, first, now) || !needsPlainTrip(first, now)) {
      return;
    }
    List<Ticket> party = new ArrayList<>(4);
    party.add(first);
    for (Ticket at = first.next; at != null && follows(at, first, now); at = at.next) {
      party.add(at);
    }
    List<Trips.Reply> replies = trips.askInTurn(party);
    for (int i = 0; i < replies.size(); i++) {
      party.get(i).key.askedAt = now;
      remember(replies.get(i), party.get(i));
    }
  }

  private boolean follows(@Nullable Ticket ticket, Ticket first, long now) {
    return ticket != null && ticket.key.shard() == first.key.shard() && needsPlainTrip(ticket, now);
  }

  /** Whether it is undecided, and would neither use a lease nor queue. */
  private boolean needsPlainTrip(Ticket ticket, long now) {
    return ticket.outcome == null
        && (!mayLease(ticket) || (ticket.key.lease == null && !isBusy(ticket, now)))
        && !ticket.limit.queues();
  }

  private boolean mayLease(Ticket ticket) {
    return ticket.limit.leaseNanos != 0 && remembers && ticket.key.tracked;
  }

  private static boolean isBusy(Ticket ticket, long now) {
    LocalKey key = ticket.key;
    return key.latest != null && now - key.askedAt < ticket.limit.leaseNanos / CALLS_FOR_A_LEASE;
  }

  void take(Ticket ticket, Intent intent, boolean mayWait, long now) {
    if (!mayWait && ticket.limit.terms.maxWaitNanos() > 0 && recallWait(ticket, 0, now)) {
      return;
    }
    if (!mayLease(ticket)) {
      ask(ticket, intent, mayWait, 0);
    } else if (!spendLease(ticket, now)) {
      renewLease(ticket, intent, mayWait);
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
    return true;
  }

  /** One call asks for the next lease along with its own permits; the others share its trip. */
  private void renewLease(Ticket ticket, Intent intent, boolean mayWait) {
    LocalKey key = ticket.key;
    if (!key.renewing.compareAndSet(false, true)) {
      ask(ticket, intent, mayWait, 0);
      return;
    }
    try {
      long now = time.nanoTime();
      if (!spendLease(ticket, now)) {
        ask(ticket, intent, mayWait, demand(ticket, now));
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
    boolean busy = isBusy(ticket, now);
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

  private void ask(Ticket ticket, Intent intent, boolean mayWait, long leaseWanted) {
    Trips.Reply reply = trips.ask(ticket, intent, mayWait, leaseWanted);
    if (reply != null) {
      remember(reply, ticket);
    }
  }

  private void remember(Trips.Reply reply, Ticket ticket) {
    LocalKey key = ticket.key;
    if (!remembers || !key.tracked) {
      return;
    }
    if (reply.answer() instanceof Answer.Granted granted) {
      key.memory = null;
      if (granted.lease() != null) {
        long now = time.nanoTime();
        Lease lease =
            new Lease(
                ticket.terms,
                granted.lease(),
                granted.level(),
                reply.claim(),
                reply.askedAt(),
                now);
        key.lease = lease;
        time.schedule(() -> lease.end(store), lease.nanosLeft(now));
      }
    } else if (!(reply.answer() instanceof Answer.Refused refused) || refused.firm()) {
      key.memory =
          new Memory(
                  ticket.terms, ticket.cost, reply.answer(), reply.askedAt(), time.nanoTime(), null)
              .before(key.memory);
    }
  }

  /** Gives back the ticket's permits, and ends its reservation. */
  void refund(Ticket ticket, boolean freeSlot) {
    Lease lease = ticket.lease;
    if (lease != null) {
      ticket.lease = null;
      if (lease.putBack(ticket.cost)) {
        ticket.remaining += ticket.cost;
        return;
      }
      ticket.held = new Held(store, lease.receipt(), 0, true, false, false);
    }
    if (ticket.held != null) {
      trips.settle(ticket, ticket.held, Fate.REFUNDED, freeSlot);
      ticket.key.memory = null;
    }
  }

  /** Frees the ticket's slot, makes its reservation a charge, or both. */
  void finish(Ticket ticket, boolean confirm, boolean freeSlot) {
    if (ticket.held != null) {
      trips.settle(ticket, ticket.held, confirm ? Fate.CHARGED : Fate.OPEN, freeSlot);
    }
  }
}
