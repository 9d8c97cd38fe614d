package dev.weir.internal.monitor;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * Writes to slots, and tries each again until it has arrived or the slot's next round replaces it.
 * So an outage leaves no gap in the history, and what waits is as bounded as the history itself.
 */
final class Outbox {
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  private record Attempt(byte[] value, CompletableFuture<Void> arrival) {}

  private final BiFunction<String, byte[], CompletableFuture<Void>> write;
  private final Map<String, Attempt> unconfirmed = new HashMap<>();

  Outbox(BiFunction<String, byte[], CompletableFuture<Void>> write) {
    this.write = write;
  }

  void put(String slot, byte[] value) {
    unconfirmed.put(slot, attempt(slot, value));
  }

  void retry() {
    unconfirmed
        .values()
        .removeIf(it -> it.arrival.isDone() && !it.arrival.isCompletedExceptionally());
    unconfirmed.replaceAll(
        (slot, it) -> it.arrival.isCompletedExceptionally() ? attempt(slot, it.value) : it);
  }

  /** Completes when every present attempt has ended. */
  CompletableFuture<Void> settled() {
    return CompletableFuture.allOf(
        unconfirmed.values().stream().map(Attempt::arrival).toArray(CompletableFuture<?>[]::new));
  }

  private Attempt attempt(String slot, byte[] value) {
    return new Attempt(value, write.apply(slot, value));
  }
}
