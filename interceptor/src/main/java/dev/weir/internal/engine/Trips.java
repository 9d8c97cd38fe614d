package dev.weir.internal.engine;

import dev.weir.internal.store.Answer;
import dev.weir.internal.store.Command;
import dev.weir.internal.store.Command.Fate;
import dev.weir.internal.store.Command.Intent;
import dev.weir.internal.store.Command.Take;
import dev.weir.internal.store.Command.TakeInTurn;
import dev.weir.internal.store.Level;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.UnavailableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a {@link Ticket} to its key's owner, within the call's time-out. If the owner does not
 * answer, {@code on-failure} decides.
 */
final class Trips {
  private static final long FIRST_PAUSE_NANOS = 1_000_000;
  private static final long LONGEST_PAUSE_NANOS = 16_000_000;

  /** An answer, and the claim and the time under which it was asked for. */
  record Reply(Answer answer, long claim, long askedAt) {}

  private final Stores stores;
  private final Timeline time;
  private final Consumer<Ticket> onEpisode;

  Trips(Stores stores, Timeline time, Consumer<Ticket> onEpisode) {
    this.stores = stores;
    this.time = time;
    this.onEpisode = onEpisode;
  }

  /** Decides the ticket. Returns the owner's last word, or null if it had none. */
  @Nullable Reply ask(Ticket ticket, Intent intent, boolean mayWait, long leaseWanted) {
    ticket.terms = ticket.limit.terms;
    try {
      for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
        Reply reply = send(stores.primary(), ticket, intent, mayWait, leaseWanted);
        if (!reply.answer.awaitsLeases()) {
          return reply;
        }
        if (intent == Intent.LOOK || ticket.limit.shadow()) {
          ticket.pass(); // Neither may wait, and it is not known to be refused.
          return null;
        }
        if (ticket.call.budgetNanos - pause < stores.timeoutNanos() / 4) {
          return null; // Whoever holds the lease is gone or frozen: its permits count as spent.
        }
        awaitLeases(ticket, pause);
      }
    } catch (UnavailableException e) {
      failOver(ticket, intent, mayWait);
      return null;
    }
  }

  /**
   * Decides layers of one shard as if they were asked one after another, but on one trip. Returns
   * the owner's word on as many as it has decided.
   */
  List<Reply> askInTurn(List<Ticket> party) {
    try {
      return sendInTurn(party);
    } catch (UnavailableException e) {
      // Any of them may have been charged, so none is sent again.
      for (Ticket ticket : party) {
        failOver(ticket, ticket.limit.intent(true), true);
        if (ticket.refuses()) {
          break;
        }
      }
      return List.of();
    }
  }

  private void awaitLeases(Ticket ticket, long nanos) {
    Lease own = ticket.key.lease;
    if (own != null) {
      own.end(stores.primary());
    }
    long before = time.nanoTime();
    time.sleep(nanos);
    spend(ticket, before);
  }

  private void failOver(Ticket ticket, Intent intent, boolean mayWait) {
    switch (ticket.limit.policy.onFailure()) {
      case ALLOW -> ticket.pass();
      case REFUSE -> ticket.refuse(Outcome.UNAVAILABLE, Ticket.HINT_NANOS);
      case LOCAL -> {
        ticket.terms = ticket.limit.terms.share(stores.primary().nodes(), ticket.cost);
        send(Objects.requireNonNull(stores.fallback()), ticket, intent, mayWait, 0);
      }
    }
  }

  private Reply send(Store to, Ticket ticket, Intent intent, boolean mayWait, long leaseWanted) {
    Take take = open(ticket, intent, mayWait, leaseWanted);
    try {
      long askedAt = isRemote(to) ? time.nanoTime() : 0;
      Answer answer = call(to, take, ticket, askedAt);
      record(answer, to, ticket, take.claim());
      return new Reply(answer, take.claim(), askedAt);
    } finally {
      closeUnlessHeld(ticket, take);
    }
  }

  private List<Reply> sendInTurn(List<Ticket> party) {
    List<Take> takes = new ArrayList<>(party.size());
    party.forEach(ticket -> takes.add(open(ticket, ticket.limit.intent(true), true, 0)));
    try {
      long askedAt = time.nanoTime();
      Ticket first = party.get(0);
      List<Answer> answers = call(stores.primary(), new TakeInTurn(takes), first, askedAt);
      List<Reply> replies = new ArrayList<>(answers.size());
      for (int i = 0; i < answers.size() && !answers.get(i).awaitsLeases(); i++) {
        party.get(i).remoteNanos = first.remoteNanos;
        record(answers.get(i), stores.primary(), party.get(i), takes.get(i).claim());
        replies.add(new Reply(answers.get(i), takes.get(i).claim(), askedAt));
      }
      return replies;
    } finally {
      for (int i = 0; i < party.size(); i++) {
        closeUnlessHeld(party.get(i), takes.get(i));
      }
    }
  }

  /** Makes a take under a new claim, which is open from now on if it asks for a slot. */
  private Take open(Ticket ticket, Intent intent, boolean mayWait, long leaseWanted) {
    boolean wantsSlot = ticket.terms.concurrency() > 0 && intent != Intent.LOOK;
    long claim = wantsSlot ? stores.slots().open(ticket.key.shard()) : stores.slots().claim();
    return new Take(ticket.key.id, ticket.terms, ticket.cost, intent, mayWait, claim, leaseWanted);
  }

  private void closeUnlessHeld(Ticket ticket, Take take) {
    if (take.terms().concurrency() > 0 && ticket.held == null) {
      stores.slots().close(take.claim());
    }
  }

  private void record(Answer answer, Store from, Ticket ticket, long claim) {
    if (answer instanceof Answer.Refused refused) {
      ticket.refuse(refused, 0);
      if (refused.startsEpisode() && !ticket.limit.shadow()) {
        onEpisode.accept(ticket);
      }
      return;
    }
    ticket.allow(answer.level());
    if (answer instanceof Answer.Granted granted) {
      ticket.waitNanos = granted.waitNanos();
      boolean permits = ticket.terms.rule() != null;
      boolean slot = ticket.terms.concurrency() > 0;
      ticket.held = new Held(from, granted.receipt(), claim, permits, granted.reserved(), slot);
    }
  }

  /** Tells the owner what became of the permits and the slot, if that is news. */
  void settle(Ticket ticket, Held held, Fate fate, boolean freeSlot) {
    boolean refunds = fate == Fate.REFUNDED && held.refundable();
    Held left =
        new Held(
            held.store(),
            held.receipt(),
            held.claim(),
            held.refundable() && !refunds,
            held.reserved() && fate == Fate.OPEN,
            held.slot() && !freeSlot);
    if (left.equals(held)) {
      return;
    }
    ticket.held = left;
    Command.Settle settle =
        new Command.Settle(
            held.receipt(), ticket.terms, held.claim(), fate, refunds ? ticket.cost : 0, freeSlot);
    try {
      if (isRemote(held.store()) && ticket.call.budgetNanos <= 0) {
        held.store().post(settle);
        return;
      }
      Level level = call(held.store(), settle, ticket, time.nanoTime());
      if (refunds && ticket.outcome == Outcome.ALLOWED) {
        ticket.allow(level);
      }
    } catch (UnavailableException e) {
      // A lost refund errs on the safe side, and the next tick frees the slot.
    } finally {
      if (held.slot() && freeSlot) {
        stores.slots().close(held.claim());
      }
    }
  }

  private <R> R call(Store to, Command<R> command, Ticket ticket, long askedAt) {
    if (!isRemote(to)) {
      return to.call(command, 0);
    }
    if (ticket.call.budgetNanos <= 0) {
      throw new UnavailableException("the call has used up its time-out");
    }
    try {
      return to.call(command, ticket.call.budgetNanos);
    } finally {
      spend(ticket, askedAt);
    }
  }

  private void spend(Ticket ticket, long since) {
    long nanos = Math.max(1, time.nanoTime() - since);
    ticket.call.budgetNanos -= nanos;
    ticket.remoteNanos += nanos;
  }

  private boolean isRemote(Store store) {
    return stores.remote() && store.equals(stores.primary());
  }
}
