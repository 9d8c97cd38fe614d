package dev.weir.faults;

import static dev.weir.faults.Jvm.KEYS;
import static dev.weir.faults.Site.awaitCluster;
import static dev.weir.faults.Site.spend;
import static dev.weir.faults.Site.waitUntil;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives each process a wall clock of its own with a preloaded library. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClockIT {
  private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();
  private static final long TOLERANCE_MILLIS = 3_000;

  @RegisterExtension final Site site = new Site();

  @Test
  void clocksThatDifferOrStepByAMinuteFreeNoPermitAndBreakNoCluster() throws IOException {
    String library = compileLibrary();
    Jvm first = site.launch().deployed();
    long spendingBegan = millis();
    spend(first, "key");
    long spendingEnded = millis();

    Jvm ahead = launchWithClock("ahead", 60, library);
    Jvm behind = launchWithClock("behind", -60, library);
    awaitCluster(first, ahead, behind);
    assertWaitsAreTrue(ahead, spendingBegan, spendingEnded);

    first.kill();
    awaitCluster(ahead, behind);
    assertWaitsAreTrue(behind, spendingBegan, spendingEnded);

    String logged = ahead.log() + behind.log();
    stepClock(ahead, "ahead", -60);
    stepClock(behind, "behind", 60);
    await("longer than a heartbeat may be missing")
        .during(Duration.ofSeconds(8))
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofSeconds(1))
        .until(ahead::isExact);
    assertThat(ahead.log() + behind.log()).isEqualTo(logged);
    assertWaitsAreTrue(ahead, spendingBegan, spendingEnded);
  }

  /** The keys are free again an hour after they were spent, by the true clock. */
  private static void assertWaitsAreTrue(Jvm node, long spendingBegan, long spendingEnded) {
    long asked = millis();
    Tally tally = node.callEach("one", "key", 1);
    assertThat(tally.limited()).isEqualTo(KEYS);
    assertThat(tally.shortestWaitMillis())
        .isGreaterThan(spendingBegan + HOUR_MILLIS - millis() - TOLERANCE_MILLIS);
    assertThat(tally.longestWaitMillis())
        .isLessThan(spendingEnded + HOUR_MILLIS - asked + TOLERANCE_MILLIS);
  }

  private Jvm launchWithClock(String clock, int seconds, String library) throws IOException {
    write(clock, seconds);
    Jvm node =
        site.launchUnder(
            List.of("env", "LD_PRELOAD=" + library, "WRONG_CLOCK=" + site.file(clock)));
    stepClock(node, clock, seconds);
    return node;
  }

  private void stepClock(Jvm node, String clock, int seconds) throws IOException {
    write(clock, seconds);
    waitUntil(
        "its clock is off by " + seconds + " s",
        () ->
            Math.abs(node.wallClockMillis() - System.currentTimeMillis() - seconds * 1000L) < 5000);
  }

  private void write(String clock, int seconds) throws IOException {
    Files.write(site.file(clock), new byte[] {(byte) seconds}, CREATE, WRITE);
  }

  private String compileLibrary() {
    String library = site.file("wrong-clock.so").toString();
    try {
      Shell.run("gcc", "-shared", "-fPIC", "-o", library, "src/test/c/wrong-clock.c");
      return library;
    } catch (UncheckedIOException e) {
      throw Site.skip("wrong clocks need gcc: " + e.getMessage());
    }
  }

  private static long millis() {
    return NANOSECONDS.toMillis(System.nanoTime());
  }
}
