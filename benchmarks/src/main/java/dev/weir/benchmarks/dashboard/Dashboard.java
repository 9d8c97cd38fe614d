package dev.weir.benchmarks.dashboard;

import dev.weir.benchmarks.Jvm;
import dev.weir.benchmarks.Peers;
import dev.weir.benchmarks.WeirMember;
import dev.weir.harness.Ports;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;

/**
 * Three members in JVMs of their own hold a million keys, and a window in a fourth watches them
 * through one forwarded port. Arguments, all optional: the keys to fill in, the seconds to stay on
 * each page (with 240 the run outlasts the 15 minutes of history), and the pairs of throughput
 * rounds.
 */
public final class Dashboard {
  private static final List<String> PAGES = List.of("keys", "policies", "nodes", "overview");
  private static final int PROBES = 8;

  private static final int WARM_UP_MILLIS = 10_000;
  private static final int ROUND_MILLIS = 2_500;

  private final WeirMember member;
  private final FloodedMember first;
  private final Peers peers;
  private final Relay relay;
  private final Jvm window;

  private Dashboard(WeirMember member, FloodedMember first, Peers peers, Relay relay, Jvm window) {
    this.member = member;
    this.first = first;
    this.peers = peers;
    this.relay = relay;
    this.window = window;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Jvm.quiet();
    int keys = arguments.length > 0 ? Integer.parseInt(arguments[0]) : FloodedMember.KEYS;
    int secondsPerPage = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 8;
    int pairs = arguments.length > 2 ? Integer.parseInt(arguments[2]) : 7;
    int port = Ports.freeBlock();
    try (WeirMember member = new WeirMember(port);
        FloodedMember first = new FloodedMember(member.node().limiter());
        Peers peers = new Peers(FloodedMember.class, port);
        Relay relay = new Relay(port);
        Jvm window =
            Jvm.start(
                WatchedWindow.class, WeirMember.clusterName(port), "127.0.0.1:" + relay.port())) {
      window.receive();
      Dashboard run = new Dashboard(member, first, peers, relay, window);
      first.obey("fill " + keys);
      run.all("trickle 0");
      run.pages(secondsPerPage);
      run.delay();
      run.cost(pairs);
    }
  }

  private void pages(int seconds) throws InterruptedException {
    ask("open");
    ask("click range-15");
    System.out.println(
        "| page | longest FX stall on opening it, ms | while it updates, ms | heap, MB | traffic, KB/s |");
    System.out.println("|---|---:|---:|---:|---:|");
    for (String page : PAGES) {
      Thread.sleep(500);
      ask("stall");
      ask("click to-" + page);
      Thread.sleep(500);
      if (page.equals("keys")) {
        ask("select");
      }
      Thread.sleep(1_000);
      long opening = ask("stall");
      long bytesBefore = relay.bytes();
      Thread.sleep(seconds * 1_000L);
      long updating = ask("stall");
      long kilobytes = (relay.bytes() - bytesBefore) / 1_000 / seconds;
      System.out.printf(
          "| %s | %d | %d | %d | %d |%n", page, opening, updating, ask("heap"), kilobytes);
    }
  }

  /** Each key is refused more than the last, which puts it at the top of the overview. */
  private void delay() throws InterruptedException {
    LongSummaryStatistics millis = new LongSummaryStatistics();
    for (int probe = 1; probe <= PROBES; probe++) {
      // Or every call would come just after the frame that showed the last one.
      Thread.sleep(1_000L * probe / PROBES);
      long start = System.nanoTime();
      for (int call = 0; call <= probe; call++) {
        member.node().limiter().tryAcquire(FloodedMember.POLICY, "probe-" + probe, 100);
      }
      ask("await probe-" + probe);
      millis.accept((System.nanoTime() - start) / 1_000_000);
    }
    System.out.printf(
        "%nFrom a call to its row on the screen: mean %.0f ms, longest %d ms of %d.%n",
        millis.getAverage(), millis.getMax(), PROBES);
  }

  /**
   * On one host the window takes processor time from the members, which a desktop would not. Calls
   * per second of the members' own processor time leave that out.
   */
  private void cost(int pairs) {
    List<Double> perSecond = new ArrayList<>();
    List<Double> perCpuSecond = new ArrayList<>();
    all("flood " + WARM_UP_MILLIS);
    boolean open = true;
    for (int pair = 0; pair < pairs; pair++) {
      // Open and closed take turns at going first, so that a drift favours neither.
      Round before = flood();
      open = !open;
      ask(open ? "open" : "close");
      Round after = flood();
      Round watched = open ? after : before;
      Round alone = open ? before : after;
      perSecond.add((double) watched.calls / alone.calls);
      perCpuSecond.add(watched.perCpuMilli() / alone.perCpuMilli());
    }
    System.out.printf("%n| throughput with the window open / closed | median | least | most |%n");
    System.out.println("|---|---:|---:|---:|");
    print("per second of the members' processor time", perCpuSecond);
    print("per second, the window sharing their processors", perSecond);
  }

  private record Round(long calls, long cpuMillis) {
    double perCpuMilli() {
      return (double) calls / cpuMillis;
    }
  }

  private Round flood() {
    long cpuBefore = all("cpu 0");
    long calls = all("flood " + ROUND_MILLIS);
    return new Round(calls, all("cpu 0") - cpuBefore);
  }

  private static void print(String name, List<Double> ratios) {
    List<Double> sorted = ratios.stream().sorted().toList();
    System.out.printf(
        "| %s | %.3f | %.3f | %.3f |%n",
        name, sorted.get(sorted.size() / 2), sorted.get(0), sorted.get(sorted.size() - 1));
  }

  /** The sum of the three members' answers. */
  private long all(String line) {
    peers.send(line);
    return first.obey(line) + peers.receive();
  }

  private long ask(String line) {
    window.send(line);
    return Long.parseLong(window.receive());
  }
}
