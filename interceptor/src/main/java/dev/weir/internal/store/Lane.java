package dev.weir.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The way to one shard. One trip is under way at a time, and the commands that arrive meanwhile
 * share the next. That bounds the work in flight, and lets the shard recognise a repeated batch by
 * remembering just one per node.
 *
 * <p>After a few trips in a row have timed out, only probes go, until one comes back.
 */
final class Lane {
  private static final int TIME_OUTS_TO_CLOSE = 3;
  private static final int MOST_WAITING = 10_000;

  /** How far the owner's clock may be ahead of ours before it takes a batch to be late. */
  private static final long CLOCK_SLACK_NANOS = 500_000_000;

  /** A command and its reply. One that is cancelled before its trip leaves is never sent. */
  static final class Passenger<R> extends CompletableFuture<R> {
    private final Command<R> command;

    /**
     * Whether a thread waits for the reply, and will call {@link #depart} when it stops waiting.
     */
    volatile boolean awaited;

    private Passenger(Command<R> command, boolean awaited) {
      this.command = command;
      this.awaited = awaited;
    }

    @SuppressWarnings("unchecked") // The reply was read by this command's layout.
    private void arrive(Object reply) {
      complete((R) reply);
    }
  }

  private record Trip(long sequence, List<Passenger<?>> passengers, long expiresAt) {}

  private final int shard;
  private final Cluster cluster;
  private final long timeoutNanos;
  private final Supplier<Capacity> capacity;
  private final Executor dispatcher;
  private final Outage outage;

  private List<Passenger<?>> waiting = new ArrayList<>();
  private @Nullable Trip underWay;
  private long sequence;
  private long trips;
  private int timeOuts;

  Lane(
      int shard,
      Cluster cluster,
      long timeoutNanos,
      Supplier<Capacity> capacity,
      Executor dispatcher,
      Outage outage) {
    this.shard = shard;
    this.cluster = cluster;
    this.timeoutNanos = timeoutNanos;
    this.capacity = capacity;
    this.dispatcher = dispatcher;
    this.outage = outage;
    // Two stores on one connection, one after the other, must not look like a repeat.
    this.sequence = cluster.nowNanos();
  }

  <R> Passenger<R> submit(Command<R> command, boolean awaited, boolean probe) {
    Passenger<R> passenger = new Passenger<>(command, awaited);
    Trip trip;
    synchronized (this) {
      giveUpIfOverdue();
      if ((timeOuts >= TIME_OUTS_TO_CLOSE && !probe) || waiting.size() >= MOST_WAITING) {
        passenger.completeExceptionally(
            new UnavailableException("the key's owner is not answering"));
        return passenger;
      }
      waiting.add(passenger);
      trip = board();
    }
    send(trip);
    return passenger;
  }

  /** Sends those who wait, if the way is free or the trip before them is overdue. */
  void depart() {
    Trip trip;
    synchronized (this) {
      giveUpIfOverdue();
      trip = board();
    }
    send(trip);
  }

  private void giveUpIfOverdue() {
    if (underWay != null && System.nanoTime() - underWay.expiresAt() >= 0) {
      underWay = null;
      if (++timeOuts == TIME_OUTS_TO_CLOSE) {
        outage.failed(shard, "a node is not answering in time");
      }
    }
  }

  private @Nullable Trip board() {
    if (underWay != null) {
      return null;
    }
    waiting.removeIf(CompletableFuture::isDone);
    if (waiting.isEmpty()) {
      return null;
    }
    trips++;
    underWay = new Trip(++sequence, waiting, System.nanoTime() + timeoutNanos);
    waiting = new ArrayList<>(waiting.size());
    return underWay;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The passengers carry the outcome.
  private void send(@Nullable Trip trip) {
    if (trip == null) {
      return;
    }
    List<Command<?>> commands = new ArrayList<>(trip.passengers().size());
    for (Passenger<?> passenger : trip.passengers()) {
      commands.add(passenger.command);
    }
    long deadline = cluster.nowNanos() + timeoutNanos + CLOCK_SLACK_NANOS;
    Batch batch = new Batch(cluster.nodeId(), trip.sequence(), deadline, capacity.get(), commands);
    cluster
        .send(shard, batch.toBytes())
        .handle(
            (reply, failure) -> {
              if (failure == null) {
                arrived(trip, batch, reply);
              } else {
                failed(trip, failure instanceof CompletionException ? failure.getCause() : failure);
              }
              return null;
            });
  }

  private void arrived(Trip trip, Batch batch, byte[] reply) {
    List<Object> replies;
    try {
      replies = batch.replies(reply);
    } catch (UnavailableException e) {
      failed(trip, e);
      return;
    }
    end(trip, null);
    for (int i = 0; i < replies.size(); i++) {
      trip.passengers().get(i).arrive(replies.get(i));
    }
  }

  private void failed(Trip trip, @Nullable Throwable cause) {
    String reason = cause instanceof IllegalStateException ? cause.getMessage() : null;
    UnavailableException failure =
        new UnavailableException(reason == null ? String.valueOf(cause) : reason);
    end(trip, failure);
    trip.passengers().forEach(passenger -> passenger.completeExceptionally(failure));
  }

  /** A trip that was given up on says nothing about the present. */
  private void end(Trip trip, @Nullable UnavailableException failure) {
    synchronized (this) {
      giveUpIfOverdue();
      if (underWay != null && underWay.sequence() == trip.sequence()) {
        underWay = null;
        if (failure == null) {
          timeOuts = 0;
          outage.answered(shard);
        } else {
          outage.failed(shard, String.valueOf(failure.getMessage()));
        }
      }
      if (underWay != null || waiting.isEmpty()) {
        return;
      }
    }

    // This may be Hazelcast's input thread. Should it send, the output thread can miss its wake-up
    // and the connection stalls for seconds. So a caller that this trip wakes sends the next.
    if (trip.passengers().stream().noneMatch(passenger -> passenger.awaited)) {
      dispatcher.execute(this::depart);
    }
  }

  synchronized long trips() {
    return trips;
  }

  synchronized boolean idle() {
    giveUpIfOverdue();
    return underWay == null && waiting.isEmpty();
  }
}
