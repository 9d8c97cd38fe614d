package dev.weir.nodes;

import static dev.weir.harness.Shop.logIn;
import static dev.weir.nodes.Calls.inParallel;
import static dev.weir.nodes.Calls.oneByOne;
import static dev.weir.nodes.Calls.statuses;
import static dev.weir.nodes.Nodes.root;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Caller;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The shop's login: 5 failures per user name and 20 per address in 15 minutes, then a ban. */
class LoginRecipeIT {
  private static final String RIGHT = "open sesame";

  @Test
  void thirtyParallelGuessesGetFiveTriesWhateverTheirAddressAndLetterCase() {
    List<String> spellings = List.of("alice", "Alice", "ALICE");

    var answers =
        inParallel(
            30,
            call ->
                logIn(root(call), Caller.at("203.0.113." + call), spellings.get(call % 3), "no"));

    assertThat(statuses(answers)).isEqualTo(Map.of(401, 5L, 429, 25L));
  }

  @Test
  void theAttemptAfterFiveFailuresStartsABanThatOutlastsTheWindow() {
    Caller caller = Caller.at("203.0.113.100");
    assertThat(statuses(oneByOne(5, call -> logIn(root(call), caller, "bob", "no"))))
        .isEqualTo(Map.of(401, 5L));

    assertThat(oneByOne(2, call -> logIn(root(call), caller, "bob", RIGHT)))
        .allSatisfy(
            answer -> {
              assertThat(answer.statusCode()).isEqualTo(429);
              assertThat(answer.headers().firstValueAsLong("Retry-After").orElseThrow())
                  .isBetween(25 * 60L, 30 * 60L);
            });
  }

  @Test
  void oneAddressGetsTwentyTriesOverAllUserNames() {
    Caller caller = Caller.at("203.0.113.101");

    var answers = inParallel(30, call -> logIn(root(call), caller, "user-" + call, "no"));

    assertThat(statuses(answers)).isEqualTo(Map.of(401, 20L, 429, 10L));
  }

  @Test
  void sixSimultaneousCorrectLoginsNeverCauseABan() {
    Caller caller = Caller.at("203.0.113.102");
    for (int round = 0; round < 20; round++) {
      var answers = inParallel(6, call -> logIn(root(call), caller, "carol", RIGHT));

      // The sixth may find all five permits reserved by the others, and be asked to retry.
      assertThat(statuses(answers).get(204)).isGreaterThanOrEqualTo(5);
    }

    assertThat(statuses(oneByOne(2, call -> logIn(root(call), caller, "carol", RIGHT))))
        .isEqualTo(Map.of(204, 2L));
  }
}
