package dev.weir.internal.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.Decision;
import dev.weir.Given;
import dev.weir.internal.policy.Configuration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LiveConfigurationTest {
  private volatile String rate = "10/h";
  private final AtomicInteger reads = new AtomicInteger();
  private final Node node = Node.start(this::read);

  private Configuration read() {
    reads.incrementAndGet();
    return Given.configuration("api.rate=" + rate, ":cluster.enabled=false", ":reload=100ms");
  }

  private void changeTo(String newRate) {
    rate = newRate;
    int before = reads.get();
    await().until(() -> reads.get() >= before + 2);
  }

  private long passed(int calls) {
    return Stream.generate(() -> node.limiter().tryAcquire("api", "ann"))
        .limit(calls)
        .filter(Decision::allowed)
        .count();
  }

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void aRaisedCountAppliesToWhatIsUsedAndNotToWhatWasRefused() {
    assertThat(passed(40)).isEqualTo(10);
    changeTo("25/h");

    assertThat(passed(40)).isEqualTo(15);
  }

  @Test
  void aChangedWindowCountsAfresh() {
    passed(40);
    changeTo("10/2h");

    assertThat(passed(40)).isEqualTo(10);
  }

  @Test
  void aBadChangeLeavesTheLastGoodPolicies() {
    Configuration good = node.configuration();
    changeTo("many");

    assertThat(node.configuration()).isSameAs(good);
    assertThat(passed(40)).isEqualTo(10);
  }
}
