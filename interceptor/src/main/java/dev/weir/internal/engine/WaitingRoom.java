package dev.weir.internal.engine;

import dev.weir.internal.key.KeyId;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The {@code max-waiting} places in which threads wait for their turn. One key may use them all
 * while no other needs one; then the key with the most gives up its newest, so a flood on one key
 * cannot keep the others out.
 */
final class WaitingRoom {
  final class Place {
    private final KeyId key;
    private final CountDownLatch evicted = new CountDownLatch(1);

    private Place(KeyId key) {
      this.key = key;
    }

    /** False if the place went to another key, or the thread was interrupted. */
    boolean await(long nanos) {
      try {
        return !evicted.await(nanos, TimeUnit.NANOSECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }

    void leave() {
      remove(this);
    }
  }

  private final Map<KeyId, Deque<Place>> byKey = new HashMap<>();
  private int free;

  WaitingRoom(int places) {
    free = places;
  }

  synchronized @Nullable Place enter(KeyId key) {
    if (free == 0 && !byKey.isEmpty()) {
      Deque<Place> own = byKey.get(key);
      Deque<Place> longest = Collections.max(byKey.values(), Comparator.comparing(Deque::size));
      if (longest.size() > (own == null ? 0 : own.size()) + 1) {
        Place newest = longest.getLast();
        remove(newest);
        newest.evicted.countDown();
      }
    }
    if (free == 0) {
      return null;
    }
    free--;
    Place place = new Place(key);
    byKey.computeIfAbsent(key, any -> new ArrayDeque<>()).add(place);
    return place;
  }

  private synchronized void remove(Place place) {
    Deque<Place> places = byKey.get(place.key);
    if (places != null && places.remove(place)) {
      free++;
      if (places.isEmpty()) {
        byKey.remove(place.key);
      }
    }
  }
}
