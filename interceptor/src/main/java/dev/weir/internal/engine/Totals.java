package dev.weir.internal.engine;

import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Everything that one policy has decided on this node. */
public final class Totals {
  private final LongAdder[] byOutcome =
      Stream.generate(LongAdder::new).limit(Outcome.values().length).toArray(LongAdder[]::new);
  private final LongAdder wouldRefuse = new LongAdder();

  /** Calls whose key found no place among the {@link LocalKeys}. */
  final LongAdder untracked = new LongAdder();

  public long count(Outcome outcome) {
    return adder(outcome).sum();
  }

  /** Calls that passed only because of shadow mode. They are under no outcome. */
  public long wouldRefuse() {
    return wouldRefuse.sum();
  }

  long refused() {
    return Stream.of(Outcome.values())
        .filter(outcome -> outcome != Outcome.ALLOWED)
        .mapToLong(this::count)
        .sum();
  }

  void add(Outcome outcome, boolean shadow) {
    (shadow && outcome != Outcome.ALLOWED ? wouldRefuse : adder(outcome)).increment();
  }

  @SuppressWarnings("EnumOrdinal") // An EnumMap without its checks, on the path of every call.
  private LongAdder adder(Outcome outcome) {
    return byOutcome[outcome.ordinal()];
  }
}
