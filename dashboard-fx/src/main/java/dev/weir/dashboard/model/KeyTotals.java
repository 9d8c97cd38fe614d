package dev.weir.dashboard.model;

import dev.weir.internal.key.KeyId;
import dev.weir.internal.monitor.Frame;
import dev.weir.internal.monitor.KeyUse;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every key of some frames, added up over nodes and time. */
final class KeyTotals {
  private final Map<KeyId, KeyUse> byId = new HashMap<>();
  private final Map<String, Integer> keysByPolicy = new HashMap<>();
  private final Set<String> estimated = new HashSet<>();

  KeyTotals(List<Frame> frames) {
    for (Frame frame : frames) {
      frame.keys().forEach(use -> byId.merge(use.key().id(), use, KeyUse::plus));
      estimated.addAll(frame.estimated());
    }
    byId.values().forEach(use -> keysByPolicy.merge(use.key().policy(), 1, Integer::sum));
  }

  Collection<KeyUse> all() {
    return byId.values();
  }

  int keysOf(String policy) {
    return keysByPolicy.getOrDefault(policy, 0);
  }

  boolean estimated(String policy) {
    return estimated.contains(policy);
  }
}
