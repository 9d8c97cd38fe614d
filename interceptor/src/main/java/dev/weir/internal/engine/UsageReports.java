package dev.weir.internal.engine;

import static java.util.Comparator.comparingLong;

import dev.weir.internal.policy.Policy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the counters of the request path into {@link Usage}, and clears out quiet keys. */
final class UsageReports {
  private static final int IDLE_REPORTS_TO_RETIRE = 3;

  private record Sample(
      LocalKey key, Verdict latest, long allowed, long refused, long wouldRefuse) {
    long calls() {
      return allowed + refused + wouldRefuse;
    }
  }

  private record Sums(long allowed, long refused, long wouldRefuse, long untracked) {
    static final Sums NONE = new Sums(0, 0, 0, 0);
  }

  private final LocalKeys keys;
  private final Map<String, Sums> reported = new HashMap<>();
  private Decisions decided = new Decisions(0, 0, 0);

  UsageReports(LocalKeys keys) {
    this.keys = keys;
  }

  synchronized Usage next(Collection<Policy> policies, Decisions decisions) {
    boolean full = keys.full();
    List<Sample> active = sample();
    Set<Sample> chosen = heaviest(active);
    if (full) {
      active.stream().filter(each -> !chosen.contains(each)).forEach(each -> keys.retire(each.key));
    }
    Map<String, List<Sample>> byPolicy =
        active.stream().collect(Collectors.groupingBy(each -> each.key.name.policy()));
    Usage usage =
        new Usage(
            policies.stream()
                .map(each -> report(each, byPolicy.getOrDefault(each.name(), List.of()), chosen))
                .toList(),
            Math.max(0, decisions.local() - decided.local()),
            decisions.remote() - decided.remote(),
            decisions.remoteNanos() - decided.remoteNanos());
    decided = decisions;
    return usage;
  }

  private List<Sample> sample() {
    boolean full = keys.full();
    List<Sample> active = new ArrayList<>();
    for (LocalKey key : keys.all()) {
      Verdict latest = key.latest;
      Sample sample =
          latest == null
              ? null
              : new Sample(
                  key,
                  latest,
                  key.allowed.getAndSet(0),
                  key.refused.getAndSet(0),
                  key.wouldRefuse.getAndSet(0));
      if (sample != null && sample.calls() > 0) {
        key.idleReports = 0;
        active.add(sample);
      } else if (++key.idleReports >= IDLE_REPORTS_TO_RETIRE || full) {
        keys.retire(key);
      }
    }
    return active;
  }

  /** Up to half by refusals, the rest by calls. */
  private static Set<Sample> heaviest(List<Sample> active) {
    Set<Sample> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
    active.stream()
        .filter(each -> each.calls() > each.allowed)
        .sorted(comparingLong(each -> each.allowed - each.calls()))
        .limit(Usage.MAX_KEYS / 2)
        .forEach(chosen::add);
    active.stream()
        .sorted(comparingLong(each -> -each.calls()))
        .takeWhile(each -> chosen.size() < Usage.MAX_KEYS)
        .forEach(chosen::add);
    return chosen;
  }

  private Usage.OfPolicy report(Policy policy, List<Sample> active, Set<Sample> chosen) {
    Totals totals = keys.totals(policy.name());
    Sums now =
        new Sums(
            totals.count(Outcome.ALLOWED),
            totals.refused(),
            totals.wouldRefuse(),
            totals.untracked.sum());
    Sums before = reported.getOrDefault(policy.name(), Sums.NONE);
    reported.put(policy.name(), now);
    long untracked = now.untracked - before.untracked;
    List<Usage.OfKey> listed =
        active.stream()
            .filter(chosen::contains)
            .map(
                each ->
                    new Usage.OfKey(
                        each.key.id,
                        keys.label(each.latest, each.key),
                        each.allowed,
                        each.refused,
                        each.wouldRefuse,
                        each.latest))
            .toList();
    return new Usage.OfPolicy(
        policy,
        now.allowed - before.allowed,
        now.refused - before.refused,
        now.wouldRefuse - before.wouldRefuse,
        // A key without a place is a quiet one, so nearly each such call is another key.
        (int) Math.min(Integer.MAX_VALUE, active.size() + untracked),
        untracked > 0 || listed.size() < active.size(),
        listed);
  }
}
