package dev.weir.container;

import static dev.weir.container.Cases.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A limit of one call at a time. */
interface SlotCases extends Cases {
  @ParameterizedTest
  @ValueSource(strings = {"blocking", "stage", "suspended", "streamed", "events"})
  default void aSlotIsHeldUntilTheWorkEnds(String kind) {
    Caller caller = caller();
    CompletableFuture<Answer> call = begin(caller, "slots/" + kind);

    Answer refusal = caller.get("slots/quick");
    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.items("RateLimit-Policy"))
        .containsExactly("\"slot\";q=1;qu=\"concurrent-requests\"");

    caller.get("jobs/finish");
    assertThat(call.join().status()).isEqualTo(200);
    assertThat(call.join().remaining()).isZero();
    assertFreedOnce(caller);
  }

  @ParameterizedTest
  @ValueSource(strings = {"quick", "quick-output", "quick-input"})
  default void aCallerWhoWaitsForEachAnswerIsNeverRefused(String kind) {
    assertThat(caller().statuses(30, "slots/" + kind)).containsOnly(200);
  }

  @ParameterizedTest
  @CsvSource({"throws, 500", "times-out, 503"})
  default void aCallThatFailsFreesItsSlot(String kind, int status) {
    Caller caller = caller();

    assertThat(caller.statuses(2, "slots/" + kind)).containsOnly(status);
    assertFreedOnce(caller);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stage", "suspended", "streamed"})
  default void workThatFailsLaterFreesItsSlot(String kind) {
    Caller caller = caller();
    var unused = begin(caller, "slots/" + kind);

    caller.get("jobs/fail");

    assertFreedOnce(caller);
  }

  @Test
  default void aLostEventClientFreesItsSlot() throws IOException {
    Caller caller = caller();
    try (Socket events = caller.open(caller.base().getPath() + "slots/heartbeats")) {
      assertThat(events.getInputStream().read()).isPositive();
      assertThat(caller.get("slots/quick").status()).isEqualTo(429);
    }

    caller.get("jobs/finish");
    assertFreedOnce(caller);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stage", "suspended", "streamed"})
  default void hangingUpFreesNoSlotWhileTheWorkGoesOn(String kind) throws IOException {
    Caller caller = caller();
    Socket call = caller.open(caller.base().getPath() + "slots/" + kind);
    awaitJob(caller);
    call.close();

    assertThat(caller.statuses(10, "slots/quick")).containsOnly(429);
    caller.get("jobs/finish");
    assertFreedOnce(caller);
  }

  @Test
  default void aBeanHoldsItsSlotUntilItsStageEnds() {
    Caller caller = caller();
    for (String end : List.of("jobs/fail", "jobs/finish")) {
      CompletableFuture<Answer> call = begin(caller, "beans/work");
      assertThat(caller.get("beans/work").status()).isEqualTo(429);
      caller.get(end);
      assertThat(call.join().status()).isEqualTo(end.equals("jobs/fail") ? 500 : 200);
    }
  }

  /** The slot comes back, and there is still only one. */
  private static void assertFreedOnce(Caller caller) {
    eventually().until(() -> caller.get("slots/quick").status() == 200);
    CompletableFuture<Answer> next = begin(caller, "slots/stage");
    assertThat(caller.get("slots/quick").status()).isEqualTo(429);
    caller.get("jobs/finish");
    assertThat(next.join().status()).isEqualTo(200);
  }

  private static CompletableFuture<Answer> begin(Caller caller, String path) {
    CompletableFuture<Answer> call = caller.begin("GET", path, "");
    awaitJob(caller);
    return call;
  }

  private static void awaitJob(Caller caller) {
    eventually().until(() -> caller.get("jobs").body().equals("true"));
  }
}
