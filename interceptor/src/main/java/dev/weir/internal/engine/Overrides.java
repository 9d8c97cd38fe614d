package dev.weir.internal.engine;

import dev.weir.internal.key.KeyId;
import dev.weir.internal.store.Directive;
import dev.weir.internal.store.Directive.Effect;
import dev.weir.internal.store.Directive.Target;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The directives that this node knows of. Immutable. */
final class Overrides {
  private final Map<Target, Directive> byTarget;

  Overrides(Collection<Directive> directives) {
    byTarget = directives.stream().collect(Collectors.toMap(Directive::target, each -> each));
  }

  boolean isEmpty() {
    return byTarget.isEmpty();
  }

  /** The key's own directive, or else the one for all keys. */
  @Nullable Directive find(String policy, KeyId key, Class<? extends Effect> effect, long now) {
    Directive own = inForce(new Target(policy, key, effect), now);
    return own != null ? own : inForce(new Target(policy, null, effect), now);
  }

  private @Nullable Directive inForce(Target target, long now) {
    Directive directive = byTarget.get(target);
    return directive != null && directive.untilNanos() > now ? directive : null;
  }
}
