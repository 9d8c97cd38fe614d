package dev.weir.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.harness.Child;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class DemoIT {
  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere it would open a window")
  void showsOneLimitTellsItsStoryAndLeavesNoProcessWhenInterrupted() throws Exception {
    Path output = Path.of("target", "demo.log");
    var command =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Demo.class.getName(),
                "..")
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    command.environment().remove("DISPLAY");

    try (var demo = Child.start(command)) {
      await()
          .atMost(Duration.ofMinutes(5))
          .failFast("The demo ended; see " + output, () -> !demo.process().isAlive())
          .untilAsserted(
              () ->
                  assertThat(Files.readString(output))
                      .contains("Node 1 passed 30 and node 2 passed 30: 60 in all.", "curl -i")
                      .containsPattern("customers: [1-9]\\d* served, 0 refused  \\|")
                      .containsPattern("admin +login-user .* banned")
                      .containsPattern("scraper: 60 served, [1-9]\\d* refused")
                      .containsPattern("password guesser: 15 served, [1-9]\\d* refused"));
      List<ProcessHandle> children = demo.process().descendants().toList();

      demo.process().destroy();
      demo.process().waitFor();

      assertThat(children)
          .as("two servers and the dashboard")
          .hasSize(3)
          .noneMatch(ProcessHandle::isAlive);
    }
  }
}
