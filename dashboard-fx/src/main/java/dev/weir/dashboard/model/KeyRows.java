package dev.weir.dashboard.model;

import dev.weir.internal.key.KeyId;
import dev.weir.internal.monitor.Counts;
import dev.weir.internal.monitor.Frame;
import dev.weir.internal.monitor.KeyRef;
import dev.weir.internal.monitor.KeyUse;
import dev.weir.internal.monitor.Rule;
import dev.weir.internal.policy.Mode;
import dev.weir.internal.store.Directive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Works out a board's keys. Only those that are shown get a row; a flood has far more. */
final class KeyRows {
  private static final int MOST_REFUSED = 10;
  private static final int MOST_CHARTED = 6;
  private static final Comparator<KeyRow> WORST_FIRST =
      Comparator.comparing((KeyRow row) -> !row.watched())
          .thenComparingLong(row -> -row.counts().refused())
          .thenComparingLong(row -> -row.counts().wouldRefuse())
          .thenComparingLong(row -> -row.counts().allowed())
          .thenComparing(row -> row.key().label());

  private final Scope scope;
  private final Query query;
  private final KeyTotals totals;
  private final Inspections inspections;
  private final Map<String, PolicyRow> policies = new HashMap<>();
  private final Map<KeyId, List<Directive.Effect>> effects = new HashMap<>();
  private final Map<KeyId, KeyCourse> courses = new HashMap<>();
  private final Set<KeyId> watched = new HashSet<>();
  private final Set<KeyId> listed = new HashSet<>();
  private final List<KeyRef> mostRefused;
  private final int matching;

  KeyRows(
      Scope scope,
      Query query,
      KeyTotals totals,
      List<PolicyRow> policyRows,
      List<Action> actions,
      Inspections inspections) {
    this.scope = scope;
    this.query = query;
    this.totals = totals;
    this.inspections = inspections;
    policyRows.forEach(policy -> policies.put(policy.name(), policy));
    query.pins().watched().forEach(key -> watched.add(key.id()));

    List<KeyUse> matches =
        totals.all().stream().filter(use -> query.search().matches(use.key())).toList();
    matching = matches.size();
    KeyUse.heaviest(matches, query.mostKeys()).forEach(use -> list(use.key()));
    query.pins().watched().forEach(this::list);
    query.pins().held().forEach(this::list);
    query.pins().selected().forEach(this::list);
    for (Action action : actions) {
      action.key().ifPresent(key -> note(key, action.directive().effect()));
    }
    mostRefused =
        KeyUse.top(totals.all(), MOST_REFUSED, Counts::refused).stream()
            .filter(use -> use.counts().refused() > 0)
            .map(KeyUse::key)
            .toList();
    mostRefused.forEach(this::course);

    for (Frame frame : scope.frames()) {
      for (KeyUse use : frame.keys()) {
        KeyCourse course = courses.get(use.key().id());
        if (course != null) {
          course.add(frame, use);
        }
      }
    }
  }

  private void note(KeyRef key, Directive.Effect effect) {
    effects.computeIfAbsent(key.id(), id -> new ArrayList<>()).add(effect);
    if (effects.size() <= query.mostKeys()) {
      list(key);
    }
  }

  private void list(KeyRef key) {
    if (query.search().matches(key)) {
      listed.add(course(key).key().id());
    }
  }

  private KeyCourse course(KeyRef key) {
    return courses.computeIfAbsent(
        key.id(),
        id -> {
          PolicyRow policy = policies.get(key.policy());
          Rule rule =
              policy == null || policy.variants().isEmpty()
                  ? null
                  : policy.variants().get(0).rule();
          return new KeyCourse(key, rule, inspections);
        });
  }

  int matching() {
    return Math.max(matching, listed.size());
  }

  List<KeyRow> listed() {
    return listed.stream()
        .map(id -> row(Objects.requireNonNull(courses.get(id))))
        .sorted(WORST_FIRST)
        .toList();
  }

  List<KeyRow> mostRefused() {
    return mostRefused.stream().map(key -> row(course(key))).toList();
  }

  List<KeyChart> charts() {
    return query.pins().selected().stream()
        .filter(key -> listed.contains(key.id()))
        .limit(MOST_CHARTED)
        .map(this::course)
        .map(course -> course.chart(row(course), scope.timeline()))
        .toList();
  }

  private KeyRow row(KeyCourse course) {
    KeyRef key = course.key();
    PolicyRow policy = policies.get(key.policy());
    Level level = course.level(scope.nowMillis());
    boolean shadow = policy != null && policy.mode() == Mode.SHADOW;
    boolean blocked = false;
    for (Directive.Effect effect : effects.getOrDefault(key.id(), List.of())) {
      if (effect instanceof Directive.SetMode set) {
        shadow = set.mode() == Mode.SHADOW;
      } else if (effect instanceof Directive.SetRate set) {
        level = course.quiet(scope.nowMillis()) ? level.against(set.rate().count()) : level;
      } else {
        blocked = true;
      }
    }
    return new KeyRow(
        key,
        course.traffic(scope.timeline().coarse()),
        level,
        blocked ? KeyState.BLOCKED : course.state(level, shadow, scope.nowMillis()),
        totals.estimated(key.policy()),
        watched.contains(key.id()));
  }
}
