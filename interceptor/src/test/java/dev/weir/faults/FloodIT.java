package dev.weir.faults;

import static dev.weir.faults.Jvm.KEYS;
import static dev.weir.faults.Site.awaitCluster;
import static dev.weir.faults.Site.measure;
import static dev.weir.faults.Site.spend;
import static dev.weir.faults.Site.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Small by default. The soak is {@code -Dflood.keys=10000000 -Dflood.heap=512}. */
@Timeout(value = 1, unit = TimeUnit.HOURS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FloodIT {
  private static final long INVENTED_KEYS = Long.getLong("flood.keys", 200_000);
  private static final long HEAP_MEGABYTES = Long.getLong("flood.heap", 64);
  private static final int MEGABYTE = 1 << 20;

  @RegisterExtension final Site site = new Site();

  @Test
  void floodOfInventedKeysExhaustsNoHeapFreesNobodyAndLeavesNothingBehind() {
    site.set("policy.api.rate", "5/15s")
        .set("policy.api.key", "header:X-API-Key")
        .set("policy.login.rate", "1/s")
        .set("policy.login.ban", "1h");
    String[] options = {"-Xmx" + HEAP_MEGABYTES + "m", "-XX:+ExitOnOutOfMemoryError"};
    Jvm flooded = site.launch(options);
    Jvm other = site.launch(options);
    awaitCluster(flooded, other);
    spend(flooded, "spent");
    waitUntil("a ban", () -> flooded.call("login", "guesser", 1, 3, 1).limited() == 3);
    assertThat(flooded.callEach("ten", "known", 4).allowed()).isEqualTo(4 * KEYS);
    long before = flooded.heapInUse();
    long otherBefore = other.heapInUse();

    measure(
        "flood of " + INVENTED_KEYS + " keys",
        () -> flooded.call("api", "invented", INVENTED_KEYS, 1, 64));
    long atPeak = flooded.heapInUse();
    long otherAtPeak = other.heapInUse();

    assertThat(atPeak - before).isLessThan(HEAP_MEGABYTES * MEGABYTE / 3);
    assertThat(flooded.callEach("one", "spent", 1).limited()).isEqualTo(KEYS);
    assertThat(other.call("login", "guesser", 1, 1, 1).limited()).isOne();
    assertThat(flooded.callEach("ten", "known", 10).allowed()).isEqualTo(6 * KEYS);
    assertThat(flooded.log()).doesNotContain("cannot answer");
    measure(
        "then until the memory is back",
        () -> {
          awaitMemory(flooded, before, atPeak);
          awaitMemory(other, otherBefore, otherAtPeak);
        });
    System.out.printf(
        "MEASURED heap in MB before, at the end of and after the flood: %d, %d, %d%n",
        before / MEGABYTE, atPeak / MEGABYTE, flooded.heapInUse() / MEGABYTE);
  }

  /** The dashboard's history, and code that ran for the first time, keep a little. */
  private static void awaitMemory(Jvm node, long before, long atPeak) {
    long most = before + Math.max(5L * MEGABYTE, (atPeak - before) / 2);
    waitUntil("the memory is back", () -> node.heapInUse() < most);
  }
}
