package dev.weir.internal.engine;

import dev.weir.internal.key.Key;
import dev.weir.internal.key.KeyId;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What this node knows of one key under one policy. Losing it never changes a count. */
final class LocalKey {
  /** A key under a policy. */
  record Name(String policy, Key key) {}

  final Name name;
  final KeyId id;
  final Totals totals;

  /** Whether it has a place in {@link LocalKeys}, or lasts for one call. */
  final boolean tracked;

  volatile @Nullable Limit limit;
  volatile @Nullable Lease lease;
  volatile @Nullable Memory memory;

  /** Only one call at a time asks for a new lease. */
  final AtomicBoolean renewing = new AtomicBoolean();

  /** When a call last went to the owner. Guarded by {@link #renewing}. */
  long askedAt;

  // For the next usage report.
  final AtomicLong allowed = new AtomicLong();
  final AtomicLong refused = new AtomicLong();
  final AtomicLong wouldRefuse = new AtomicLong();
  volatile @Nullable Verdict latest;
  volatile boolean retired;
  int idleReports;

  LocalKey(Name name, KeyId id, Totals totals, boolean tracked) {
    this.name = name;
    this.id = id;
    this.totals = totals;
    this.tracked = tracked;
  }

  AtomicLong counter(Outcome outcome, boolean shadow) {
    if (outcome == Outcome.ALLOWED) {
      return allowed;
    }
    return shadow ? wouldRefuse : refused;
  }
}
