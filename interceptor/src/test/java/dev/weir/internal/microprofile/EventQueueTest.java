package dev.weir.internal.microprofile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.RateLimitEvent;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class EventQueueTest {
  private final Queue<String> seen = new ConcurrentLinkedQueue<>();

  @Test
  void aStuckObserverHoldsUpNoCallerAndABoundedBacklogFollowsInOrder() {
    CompletableFuture<Boolean> unstuck = new CompletableFuture<>();
    try (EventQueue queue =
        new EventQueue(
            event -> {
              seen.add(event.key());
              unstuck.join();
            })) {
      queue.offer(event(0));
      await().until(() -> !seen.isEmpty());
      IntStream.rangeClosed(1, EventQueue.CAPACITY + 50).forEach(i -> queue.offer(event(i)));
      unstuck.complete(true);
      await().until(() -> seen.size() > EventQueue.CAPACITY);
      queue.offer(event(-1));
      await().until(() -> seen.contains("-1"));
    }
    assertThat(seen.stream().map(Integer::valueOf).toList())
        .isEqualTo(
            IntStream.concat(IntStream.rangeClosed(0, EventQueue.CAPACITY), IntStream.of(-1))
                .boxed()
                .toList());
  }

  private static RateLimitEvent event(int key) {
    return new RateLimitEvent(
        RateLimitEvent.Type.LIMITED, "api", Integer.toString(key), Duration.ofSeconds(1));
  }
}
