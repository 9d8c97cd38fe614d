package dev.weir.container;

import static dev.weir.container.Cases.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Limits on beans, EJBs and timers. */
interface BeanCases extends Cases {
  @Test
  default void everyTurnOfALoopPaysAndItsRefusalRefundsNoRequest() {
    Caller caller = caller();

    assertThat(caller.get("beans/loop/2").remaining()).isEqualTo(9);
    Answer refusal = caller.get("beans/loop/2");

    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.violatedPolicies()).containsExactly("service");
    assertThat(refusal.items("RateLimit"))
        .containsExactly("\"service\";r=0;t=" + refusal.number("Retry-After"));
    assertThat(refusal.items("RateLimit-Policy"))
        .containsExactlyInAnyOrder("\"service\";q=3;w=60", "\"looping\";q=10;w=60");
    assertThat(caller.get("beans/loop/0").remaining()).isEqualTo(7);
  }

  @Test
  default void aRefusalThatTheApplicationCatchesLeavesTheAnswerAlone() {
    Caller caller = caller();
    caller.statuses(3, "beans/caught");

    Answer answer = caller.get("beans/caught");

    assertThat(answer.body()).isEqualTo("caught");
    assertThat(answer.header("Retry-After")).isNull();
  }

  @Test
  default void aBeanBelowAServletCountsByTheRequestsKey() {
    Caller caller = caller();
    caller.statuses(3, "../page");

    assertThat(caller.get("../page").body()).isEqualTo("caught");
    assertThat(caller().get("../page").body()).isEqualTo("called");
  }

  @Test
  default void aBeanCountsByTheStatusOfTheAnswerAboveIt() {
    Caller caller = caller();

    assertThat(caller.statuses(4, "beans/check/right")).containsOnly(200);
    assertThat(caller.statuses(3, "beans/check/wrong")).containsExactly(401, 401, 429);
  }

  @Test
  default void theInjectedLimiterReachesTheCountersOfRequests() {
    Caller caller = caller();
    caller.get("beans/loop/2");

    assertThat(caller.get("beans/acquire").status()).isEqualTo(204);
    assertThat(caller.get("beans/acquire").remaining()).isZero();
    caller.get("beans/reset");
    assertThat(caller.get("beans/loop/3").status()).isEqualTo(200);
  }

  @Test
  default void aStageWaitsForItsTurnWithoutItsCallersThread() {
    Caller caller = caller();

    assertThat(caller.get("beans/hourly").body()).isEqualTo("ran");
    assertThat(caller.get("beans/hourly").body()).isEqualTo("waiting");
  }

  @Test
  default void stagesRunAtThePaceOfTheirBucketInARequestScope() {
    assertThat(Long.parseLong(caller().get("beans/paced").body()))
        .isGreaterThanOrEqualTo(39 * 20 - 5);
  }

  @Test
  default void aStageCalledOnTheApplicationsOwnThreadGetsItsTurn() {
    assertThat(caller().get("beans/paced-elsewhere").body()).isEqualTo("ran");
  }

  @Test
  default void aSessionBeanIsLimited() {
    assertThat(caller().statuses(2, "beans/session")).containsExactly(204, 429);
  }

  @Test
  default void callsFromAStartupEjbAreLimitedAndRemembered() {
    assertThat(caller().get("beans/startup").body()).isEqualTo("2");
    assertThat(caller().get("beans/supplier").status()).isEqualTo(429);
  }

  @Test
  default void timersAreLimited() {
    Caller caller = caller();
    caller.get("beans/set-timers");

    eventually().until(() -> Long.parseLong(caller.get("beans/refused/ticks").body()) >= 2);
    eventually().until(() -> caller.get("beans/ticks").body().equals("2"));
  }
}
