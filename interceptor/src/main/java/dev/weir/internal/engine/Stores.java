package dev.weir.internal.engine;

import dev.weir.internal.store.OpenSlots;
import dev.weir.internal.store.Store;
import org.jspecify.annotations.Nullable;

/**
 * Where an engine keeps its counts.
 *
 * @param fallback for when the primary does not answer; null if that is on this node and cannot
 *     fail
 * @param timeoutNanos the longest that one call waits for the primary
 */
public record Stores(Store primary, @Nullable Store fallback, OpenSlots slots, long timeoutNanos) {
  boolean remote() {
    return fallback != null;
  }

  public static Stores local(Store store) {
    return new Stores(store, null, new OpenSlots(), 0);
  }
}
