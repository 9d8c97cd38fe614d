package dev.weir.internal.store;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Set;

/** Counters on this node alone: for tests, for a node with no cluster, and for outages. */
public final class MemoryStore implements Store {
  private static final long NODE = 0;

  private final Book book = new Book();
  private final InstantSource clock;
  private final Capacity capacity;

  public MemoryStore(InstantSource clock, Capacity capacity) {
    this.clock = clock;
    this.capacity = capacity;
  }

  @Override
  public <R> R call(Command<R> command, long timeoutNanos) {
    long now = nowNanos();
    synchronized (book) {
      return command.apply(book, book.enter(NODE, now, capacity));
    }
  }

  @Override
  public void post(Command<?> command) {
    call(command, 0);
  }

  /** Lets idle keys expire, and returns how many are left. */
  public long tick() {
    return call(new Command.Tick(0, Set.of(NODE), Set.of(), 0), 0);
  }

  @Override
  public long nowNanos() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, clock.instant());
  }

  @Override
  public int nodes() {
    return 1;
  }
}
