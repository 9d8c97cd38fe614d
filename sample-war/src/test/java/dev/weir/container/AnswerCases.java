package dev.weir.container;

import static dev.weir.container.Cases.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The headers and bodies that callers see. */
interface AnswerCases extends Cases {
  @ParameterizedTest
  @CsvSource({"ok, 200", "empty, 204", "direct, 200", "missing, 404", "unmapped, 500"})
  default void everyAnswerTellsWhatIsLeft(String path, int status) {
    Answer answer = caller().get("answers/" + path);

    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.number("X-RateLimit-Limit")).isEqualTo(5);
    assertThat(answer.remaining()).isEqualTo(4);
    long reset = answer.number("X-RateLimit-Reset");
    assertThat(reset).isBetween(30L, 60L);
    assertThat(answer.items("RateLimit-Policy")).containsExactly("\"answers\";q=5;w=60");
    assertThat(answer.items("RateLimit")).containsExactly("\"answers\";r=4;t=" + reset);
    assertThat(answer.header("Retry-After")).isNull();
  }

  @Test
  default void aRefusalIsAProblemThatSaysWhenToReturn() {
    Caller caller = caller();
    assertThat(caller.passed(5, "answers/ok")).isEqualTo(5);

    Answer refusal = caller.get("answers/ok");

    long wait = refusal.number("Retry-After");
    assertThat(refusal.status()).isEqualTo(429);
    assertThat(wait).isBetween(1L, 60L).isEqualTo(refusal.number("X-RateLimit-Reset"));
    assertThat(refusal.items("RateLimit")).containsExactly("\"answers\";r=0;t=" + wait);
    assertThat(refusal.header("Cache-Control")).isEqualTo("no-store");
    assertThat(refusal.header("Content-Type")).isEqualTo("application/problem+json");
    assertThat(refusal.json().getString("type"))
        .isEqualTo("https://iana.org/assignments/http-problem-types#quota-exceeded");
    assertThat(refusal.json().getString("title")).isEqualTo("Too Many Requests");
    assertThat(refusal.json().getInt("status")).isEqualTo(429);
    assertThat(refusal.json().getString("detail")).contains("'answers'", wait + " s");
    assertThat(refusal.violatedPolicies()).containsExactly("answers");
  }

  @Test
  default void retryAfterIsTheRestOfAFixedWindowRoundedUp() {
    Caller caller = caller();
    caller.statuses(2, "answers/daily");

    long before = Instant.now().getEpochSecond();
    long wait = caller.get("answers/daily").number("Retry-After");
    long after = Instant.now().getEpochSecond();

    assertThat(Math.floorMod(-wait - before, 86_400)).isBetween(0, (int) (after - before));
  }

  @Test
  default void aCallPassesAfterRetryAfter() throws InterruptedException {
    Caller caller = caller();
    Answer refusal =
        eventually().until(() -> caller.get("answers/brief"), answer -> answer.status() == 429);

    TimeUnit.SECONDS.sleep(refusal.number("Retry-After"));

    assertThat(caller.get("answers/brief").status()).isEqualTo(200);
  }

  @Test
  default void aWindowBelowASecondIsAdvertisedAtAPaceThatPasses() {
    assertThat(caller().get("answers/sub-second").items("RateLimit-Policy"))
        .containsExactly("\"sub-second\";q=7;w=1");
  }

  @Test
  default void aRefusedBodyIsNeverRead() {
    Caller caller = caller();
    assertThat(caller.post("answers/body", "{}").header("X-Body-Read")).isEqualTo("true");
    caller.statuses(4, "answers/ok");

    Answer refusal = caller.post("answers/body", "{}");

    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.header("X-Body-Read")).isEqualTo("false");
  }

  @Test
  default void anEndpointWithNoLimitHasNoSuchHeaders() {
    assertThat(caller().get("host/json").headers().map().keySet())
        .noneMatch(name -> name.contains("ratelimit"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"https://early.example", "https://late.example", "https://servlet.example"})
  default void aScriptCanReadARefusalWhereverTheCorsFilterStands(String origin) {
    Caller browser = caller().and("Origin", origin);
    Answer success = browser.get("answers/ok");
    browser.statuses(4, "answers/ok");
    Answer refusal = browser.get("answers/ok");

    assertThat(refusal.status()).isEqualTo(429);
    for (Answer answer : List.of(success, refusal)) {
      assertThat(answer.header("Access-Control-Allow-Origin")).isEqualTo(origin);
      assertThat(answer.header("Access-Control-Expose-Headers").split(", ", -1))
          .containsExactlyInAnyOrder(
              "ETag",
              "Retry-After",
              "X-RateLimit-Limit",
              "X-RateLimit-Remaining",
              "X-RateLimit-Reset",
              "RateLimit-Policy",
              "RateLimit");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "answers/ok, answers/ok, 4",
    "answers/own-preflight, answers/ok, 4",
    "layers/group/other, layers/group/other, 19"
  })
  default void preflightsAreFree(String path, String probe, int left) {
    Caller caller = caller();
    for (int i = 0; i < 6; i++) {
      assertThat(preflighting(caller).send("OPTIONS", path, "").status()).isIn(200, 204);
    }
    assertThat(caller.get(probe).remaining()).isEqualTo(left);
  }

  @Test
  default void whatOnlyLooksLikeAPreflightPays() {
    Caller caller = preflighting(caller());

    assertThat(caller.get("answers/ok").remaining()).isEqualTo(4);
    assertThat(
            caller
                .and("X-HTTP-Method-Override", "GET")
                .send("OPTIONS", "answers/ok", "")
                .remaining())
        .isEqualTo(3);
    assertThat(caller.send("OPTIONS", "answers/own-preflight", "body").remaining()).isEqualTo(2);
    assertThat(caller.send("OPTIONS", "answers/work", "").status()).isEqualTo(200);
    assertThat(caller.send("OPTIONS", "answers/work", "").status()).isEqualTo(429);
  }

  private static Caller preflighting(Caller caller) {
    return caller
        .and("Origin", "https://early.example")
        .and("Access-Control-Request-Method", "GET");
  }
}
