package dev.weir.internal.simulation;

import dev.weir.internal.engine.Timeline;
import dev.weir.internal.store.Batch;
import dev.weir.internal.store.Capacity;
import dev.weir.internal.store.Command;
import dev.weir.internal.store.Store;
import dev.weir.internal.store.UnavailableException;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;

/** One node's clock and network, which delays, repeats and, if the run is faulty, loses batches. */
final class SimulatedNode implements Store, Timeline {
  static final long TIMEOUT_NANOS = 500_000_000;

  private static final Capacity CAPACITY = Capacity.ofNode(OptionalLong.of(1_000));

  private final World world;
  private final Owner owner;
  private final Random random;
  private final Scenario scenario;
  private final long id;
  private final long clockOrigin;
  private final long diesAt;
  private long sequence;
  private long lastArrival;
  int trips;

  SimulatedNode(World world, Owner owner, Random random, Scenario scenario) {
    this.world = world;
    this.owner = owner;
    this.random = random;
    this.scenario = scenario;
    this.id = random.nextLong();
    this.clockOrigin = random.nextLong();
    boolean dies = scenario.faulty() && random.nextInt(3) == 0;
    this.diesAt = dies ? random.nextLong(scenario.durationNanos()) : Long.MAX_VALUE;
  }

  boolean alive() {
    return world.now() < diesAt;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <R> R call(Command<R> command, long timeoutNanos) {
    long giveUpAt = world.now() + timeoutNanos;
    Batch batch = batch(command);
    AtomicReference<byte[]> reply = new AtomicReference<>();
    long answeredAt = send(batch, reply) + delay();
    world.sleepUntil(Math.min(answeredAt, giveUpAt));
    if (answeredAt > giveUpAt || reply.get() == null || !alive()) {
      world.sleepUntil(giveUpAt);
      throw new UnavailableException("timed out");
    }
    return (R) batch.replies(reply.get()).get(0);
  }

  @Override
  public void post(Command<?> command) {
    send(batch(command), new AtomicReference<>());
  }

  private Batch batch(Command<?> command) {
    return new Batch(id, ++sequence, owner.clock() + 2 * TIMEOUT_NANOS, CAPACITY, List.of(command));
  }

  private long send(Batch batch, AtomicReference<byte[]> reply) {
    trips++;
    byte[] bytes = batch.toBytes();
    lastArrival = Math.max(lastArrival, world.now() + delay());
    if (alive() && !(scenario.faulty() && random.nextInt(40) == 0)) {
      world.at(lastArrival, () -> reply.set(owner.apply(bytes)));
      if (random.nextInt(5) == 0) {
        world.at(lastArrival + delay(), () -> owner.apply(bytes));
      }
    }
    return lastArrival;
  }

  private long delay() {
    boolean stalls = scenario.faulty() && random.nextInt(60) == 0;
    return 1 + random.nextLong(stalls ? 2 * TIMEOUT_NANOS : scenario.delayNanos());
  }

  @Override
  public long nowNanos() {
    return owner.clock();
  }

  @Override
  public int nodes() {
    return scenario.nodes();
  }

  @Override
  public long nanoTime() {
    return clockOrigin + world.now() / scenario.leaseStretch();
  }

  @Override
  public void sleep(long nanos) {
    world.sleepUntil(world.now() + nanos);
  }

  /** Timers are never early and often late, so a lease must end by the clock, not by its timer. */
  @Override
  public void schedule(Runnable task, long delayNanos) {
    world.at(world.now() + delayNanos * scenario.leaseStretch() + delay(), task);
  }
}
