package dev.weir.container;

import static dev.weir.container.Cases.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several policies on one request. */
interface LayerCases extends Cases {
  @Test
  default void aCallThatItsRouteRefusesCostsItsGroupNothing() {
    Caller caller = caller();

    assertThat(caller.passed(9, "layers/group/route")).isEqualTo(4);
    assertThat(caller.passed(17, "layers/group/other")).isEqualTo(16);
  }

  @Test
  default void aRefusalAfterAuthenticationRefundsWhatWasPaidBefore() {
    Caller caller = caller();

    assertThat(caller.and("X-User", caller.key()).passed(6, "layers/group/personal")).isEqualTo(2);
    assertThat(caller.get("layers/group/other").remaining()).isEqualTo(17);
  }

  @Test
  default void aRefusalByAnArgumentRefundsWhatWasPaidBefore() {
    Caller caller = caller();
    for (int i = 0; i < 8; i++) {
      caller.post("keys/login", KeyCases.credentials(caller.key(), "wrong"));
    }

    assertThat(caller.post("keys/login", "not JSON").remaining()).isEqualTo(14);
  }

  @Test
  default void aPolicyMetByPathAndByAnnotationIsPaidOnceAtTheHigherCost() {
    Caller caller = caller();

    assertThat(caller.get("layers/group/named").remaining()).isEqualTo(19);
    assertThat(caller.get("layers/group/dear").remaining()).isEqualTo(14);
  }

  @Test
  default void theHeadersShowThePolicyWithTheLeastLeftAndListAll() {
    Answer answer = caller().get("layers/group/route");

    assertThat(answer.items("RateLimit"))
        .containsExactly("\"route\";r=3;t=" + answer.number("X-RateLimit-Reset"));
    assertThat(answer.items("RateLimit-Policy"))
        .containsExactlyInAnyOrder("\"route\";q=4;w=60", "\"group\";q=20;w=60");
  }

  @Test
  default void twoSpentPoliciesAreBothNamedWithTheLongerWait() {
    Caller caller = caller();
    caller.get("layers/two");

    Answer refusal = caller.get("layers/two");

    assertThat(refusal.violatedPolicies()).containsExactlyInAnyOrder("minute", "hour");
    assertThat(refusal.number("Retry-After")).isBetween(3_500L, 3_600L);
    assertThat(refusal.items("RateLimit"))
        .containsExactly("\"hour\";r=0;t=" + refusal.number("Retry-After"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"layers/small-first", "layers/large-first"})
  default void policiesWithOneKeyCountApartInEitherOrder(String path) {
    Caller caller = caller();

    assertThat(caller.passed(7, path)).isEqualTo(5);
    assertThat(caller.get("layers/large").remaining()).isEqualTo(44);
  }

  @Test
  default void aShadowPolicyOnlyReports() {
    Caller caller = caller();

    assertThat(caller.get("layers/shadowed").items("RateLimit-Policy"))
        .containsExactly("\"real\";q=5;w=60");
    assertThat(caller.statuses(4, "layers/shadowed")).containsOnly(200);
    eventually().until(() -> caller.get("beans/would-refuse/trial").body().equals("3"));
  }
}
