package dev.weir.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackagedFileTest {
  private static void check(String file) throws IOException {
    PackagedFile.requireRead(
        new ByteArrayInputStream(file.getBytes(UTF_8)),
        new SmallRyeConfigBuilder()
            .withDefaultValues(Map.of("ratelimit.policy.api.rate", "9/s"))
            .build());
  }

  @Test
  void aFileThatTheServerHasNotReadIsAFaultThatShowsNoValue() {
    assertThatThrownBy(
            () ->
                check(
                    """
                    ratelimit.policy.api.rate=5/s
                    ratelimit.policy.login.rate=5/min
                    ratelimit.cluster.secret=correct-horse-battery-staple
                    """))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("microprofile-config.properties: the server has not read it")
        .hasMessageEndingWith("It sets ratelimit.cluster.secret, ratelimit.policy.login.rate")
        .hasMessageNotContaining("correct-horse");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ratelimit.policy.api.rate = 5/s \r\n",
        "\uFEFFratelimit.policy.api.rate=5/s",
        "%dev.ratelimit.policy.other.rate=5/s",
        "ratelimit.policy.other.rate=",
        "ratelimit.policy.café.rate=5/s",
        "shop.name=Kayaks"
      })
  void whatIsListedOrSetsNoLimitIsNoFault(String file) {
    assertThatCode(() -> check(file)).doesNotThrowAnyException();
  }
}
