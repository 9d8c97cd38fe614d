package dev.weir.client;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * How many calls an origin will take, judged by its answers. Not thread-safe.
 *
 * <p>Calls go while the last known remainder covers those in flight. After that they wait for the
 * reset, which promises only one more permit: so one call goes, and its answer tells the rest.
 */
final class Allowance {
  private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** No filter hears of a call that fails, so a call counts as in flight for only this long. */
  private static final long FLIGHT_NANOS = 2 * SECOND_NANOS;

  private final Set<Flight> flights = new LinkedHashSet<>();
  private final Ledger ledger = new Ledger();
  private long departures;
  private long answers;

  private boolean limited;
  private long resetAtNanos;

  // Answers overtake each other, so the latest need not tell what is left. Both of these are safe.

  /** The least remainder since an answer that none overtook. Exact, until permits come back. */
  private long lowestTold;

  /** A remainder less every call that may have been counted after it. Follows a refill. */
  private long surelyLeft;

  /** Whether this client's own calls explain all that is used. */
  private boolean alone;

  /**
   * A call that was let go.
   *
   * @param ownUse how many permits this client's earlier calls held at that time
   */
  record Flight(long departuresBefore, long answersBefore, long ownUse, long sentAtNanos)
      implements Origin.Turn {}

  /** When a call may go, unless an answer comes first. At most {@code now} if it may go now. */
  long roomAtNanos(long now) {
    expire(now);
    long permits = Math.max(lowestTold, surelyLeft) + (now < resetAtNanos ? 0 : 1);
    if (!limited || flights.size() < permits) {
      return now;
    }
    long at = now < resetAtNanos ? resetAtNanos : Long.MAX_VALUE;
    if (permits > 0) {
      at = Math.min(at, flights.iterator().next().sentAtNanos() + FLIGHT_NANOS);
    }
    if (alone) {
      // The reset was rounded up, by less than a second. The ledger knows the moment.
      at = Math.min(at, Math.max(resetAtNanos - SECOND_NANOS, ledger.roomAtNanos(flights.size())));
    }
    return at;
  }

  Flight depart(long now) {
    expire(now);
    Flight flight = new Flight(departures++, answers, ledger.size() + flights.size(), now);
    flights.add(flight);
    return flight;
  }

  void answered(Flight flight, Optional<Quota> quota, long now) {
    flights.remove(flight);
    if (quota.isPresent()) {
      learn(flight, quota.get(), now);
    } else if (flight.sentAtNanos() >= resetAtNanos) {
      limited = false;
    }
  }

  void refused(Flight flight, long untilNanos) {
    flights.remove(flight);
    answers++;
    limited = true;
    lowestTold = 0;
    surelyLeft = 0;
    resetAtNanos = untilNanos;
    alone = false;
  }

  private void learn(Flight flight, Quota quota, long now) {
    long overtakers = answers++ - flight.answersBefore();
    long told = Math.min(quota.remaining(), Integer.MAX_VALUE);
    long toldResetAtNanos = now + quota.reset().toNanos();
    boolean latest = overtakers == 0 || !limited;
    lowestTold = latest ? told : Math.min(lowestTold, told);
    surelyLeft = Math.min(told, Math.max(surelyLeft - 1, told - overtakers));
    resetAtNanos = latest ? toldResetAtNanos : Math.max(resetAtNanos, toldResetAtNanos);
    limited = true;
    ledger.add(quota.window(), now);
    alone = ledger.explains(quota, flight.ownUse() + departures - flight.departuresBefore());
  }

  private void expire(long now) {
    ledger.expire(now);
    for (Iterator<Flight> oldest = flights.iterator(); oldest.hasNext(); ) {
      if (now < oldest.next().sentAtNanos() + FLIGHT_NANOS) {
        return;
      }
      oldest.remove();
      if (now >= resetAtNanos) {
        // An origin that has stopped answering must not keep us to one call at a time.
        lowestTold++;
      }
    }
  }
}
