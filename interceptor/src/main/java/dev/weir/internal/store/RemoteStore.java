package dev.weir.internal.store;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Counters in a {@link Cluster}, reached over one {@link Lane} for each shard. */
public final class RemoteStore implements Store, AutoCloseable {
  private final Cluster cluster;
  private final long timeoutNanos;
  private final Outage outage = new Outage();

  private final ThreadPoolExecutor dispatcher =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          NANOSECONDS,
          new LinkedBlockingQueue<>(),
          new DaemonThreads("weir-dispatch"),
          new ThreadPoolExecutor.DiscardPolicy());
  private final List<Lane> lanes;
  private final AtomicLongArray keysByShard = new AtomicLongArray(Shard.COUNT);

  /** A node's store probes by its ticks. A client has none, so each of its calls is a probe. */
  private final boolean client;

  /** For a client, which adds no keys. */
  public RemoteStore(Cluster cluster, Duration timeout) {
    this(cluster, timeout, Capacity.UNLIMITED, true);
  }

  /** For a node, which must {@link #tick} once a second. */
  public RemoteStore(Cluster cluster, Duration timeout, Capacity capacity) {
    this(cluster, timeout, capacity, false);
  }

  private RemoteStore(Cluster cluster, Duration timeout, Capacity capacity, boolean client) {
    this.cluster = cluster;
    this.timeoutNanos = timeout.toNanos();
    this.client = client;
    this.lanes =
        IntStream.range(0, Shard.COUNT)
            .mapToObj(
                shard ->
                    new Lane(
                        shard,
                        cluster,
                        timeoutNanos,
                        () -> capacity.perShard(cluster.lastKnownSize()),
                        dispatcher,
                        outage))
            .toList();
  }

  /** An interrupt does not end the wait, or it would be a way into {@code on-failure}. */
  @Override
  public <R> R call(Command<R> command, long timeoutNanos) {
    long deadline = System.nanoTime() + timeoutNanos;
    Lane lane = lanes.get(command.shard());
    Lane.Passenger<R> passenger = lane.submit(command, true, client);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return passenger.get(deadline - System.nanoTime(), NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } catch (ExecutionException e) {
      throw (UnavailableException) Objects.requireNonNull(e.getCause());
    } catch (TimeoutException e) {
      UnavailableException late = new UnavailableException("the cluster did not answer in time");
      // A refund or a release is still of use after its caller has moved on.
      if (!(command instanceof Command.Settle)) {
        passenger.completeExceptionally(late);
      }
      throw late;
    } finally {
      passenger.awaited = false;
      lane.depart();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Posted commands may be lost.
  public void post(Command<?> command) {
    lanes.get(command.shard()).submit(command, false, client);
  }

  /** Tells every shard that this node lives, which also probes those that are out of reach. */
  @SuppressWarnings("FutureReturnValueIgnored") // The lane notes a failure.
  public void tick(OpenSlots slots) {
    Set<Long> members = cluster.members();
    for (int each = 0; each < Shard.COUNT; each++) {
      int shard = each;
      lanes
          .get(shard)
          .submit(slots.tick(shard, members), false, true)
          .thenAccept(keys -> keysByShard.set(shard, keys));
    }
  }

  /** The keys that this node owned at the last tick. */
  public long keysHeld() {
    return IntStream.range(0, Shard.COUNT).filter(cluster::owns).mapToLong(keysByShard::get).sum();
  }

  /** The operations that this node has sent to the cluster. */
  public long trips() {
    return lanes.stream().mapToLong(Lane::trips).sum();
  }

  /** Whether any keys are out of reach. */
  public boolean failing() {
    return outage.ongoing();
  }

  @Override
  public long nowNanos() {
    return cluster.nowNanos();
  }

  @Override
  public int nodes() {
    return cluster.lastKnownSize();
  }

  /** Gives what was posted one time-out to arrive. Leaves the cluster open. */
  @Override
  public void close() {
    long deadline = System.nanoTime() + timeoutNanos;
    while (!lanes.stream().allMatch(Lane::idle) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(1_000_000);
    }
    dispatcher.shutdownNow();
  }
}
