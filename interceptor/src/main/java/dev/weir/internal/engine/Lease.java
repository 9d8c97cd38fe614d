package dev.weir.internal.engine;

import dev.weir.internal.store.Answer;
import dev.weir.internal.store.Command;
import dev.weir.internal.store.Level;
import dev.weir.internal.store.Receipt;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.Terms;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Permits that a key's owner has debited in advance, and that this node spends from memory.
 *
 * <p>Its time runs from before the node asked, so it is over here no later than the owner assumes,
 * however slow the network and whatever the clocks say. That is why no lease is ever recalled.
 */
final class Lease {
  private static final long ENDED = -1;

  private final Terms terms;
  private final Answer.Advance advance;
  private final long claim;
  private final long askedAt;
  private final long remainingWhenSpent;
  private final long resetAt;
  private final AtomicLong left;
  private volatile long spent;

  Lease(Terms terms, Answer.Advance advance, Level level, long claim, long askedAt, long now) {
    this.terms = terms;
    this.advance = advance;
    this.claim = claim;
    this.askedAt = askedAt;
    this.remainingWhenSpent = level.remaining() - advance.permits();
    this.resetAt = now + level.resetNanos();
    this.left = new AtomicLong(advance.permits());
  }

  /** Spends permits, and returns how many the key has left in all; negative if it cannot. */
  long spend(Terms terms, long cost, long now) {
    if (nanosLeft(now) <= 0 || !this.terms.equals(terms)) {
      return -1;
    }
    while (true) {
      long before = left.get();
      if (before < cost) {
        return -1;
      }
      if (left.compareAndSet(before, before - cost)) {
        return remainingWhenSpent + before - cost;
      }
    }
  }

  /** Undoes a spending, unless the lease has gone back to the owner. */
  boolean putBack(long cost) {
    return left.getAndUpdate(before -> before == ENDED ? ENDED : before + cost) != ENDED;
  }

  /** Sends what is unspent back to the owner. Only the first call counts. */
  void end(Store store) {
    long unspent = left.getAndSet(ENDED);
    if (unspent != ENDED) {
      spent = advance.permits() - unspent;
      store.post(new Command.EndLease(advance.receipt(), terms, claim, unspent));
    }
  }

  /** Once ended: twice what the next lease would need at this pace, and at most eightfold. */
  long demand(long leaseNanos, long now) {
    double leasesLong = Math.max(0.25, (double) (now - askedAt) / leaseNanos);
    return (long) (2 * spent / leasesLong);
  }

  long nanosLeft(long now) {
    return advance.nanos() - (now - askedAt);
  }

  long resetNanos(long now) {
    return Math.max(1, resetAt - now);
  }

  Receipt receipt() {
    return advance.receipt();
  }
}
