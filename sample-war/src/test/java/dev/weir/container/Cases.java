package dev.weir.container;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** Tests of one topic. They are interfaces so that all topics share one deployment. */
interface Cases {
  /** A caller who has used nothing. */
  Caller caller();

  /** Waits for a condition, with time to spare for a loaded machine. */
  static ConditionFactory eventually() {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(30));
  }
}
