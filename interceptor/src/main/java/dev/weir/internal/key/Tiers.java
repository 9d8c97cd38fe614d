package dev.weir.internal.key;

import dev.weir.internal.policy.KeyPart;
import dev.weir.internal.policy.KeySource;
import dev.weir.internal.policy.TierRule;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Chooses a call's tier. */
record Tiers(ApplicationValues application) {

  /** The first listed tier that the call matches; null for the policy's own rate. */
  @Nullable String of(TierRule rule, CallFacts call) {
    if (rule.names().isEmpty()) {
      return null;
    }
    if (rule.by().isEmpty()) {
      return byRole(rule, call);
    }
    KeyPart by = rule.by().get();
    if (by.source() == KeySource.CLAIM) {
      return byClaim(rule, call.claims(by.name()));
    }
    String name = application.ofBean(by, call);
    return name == null ? null : rule.named(name);
  }

  /** Roles can be asked for but not listed, so only two spellings are tried. */
  private static @Nullable String byRole(TierRule rule, CallFacts call) {
    for (String tier : rule.names()) {
      String lower = tier.toLowerCase(Locale.ROOT);
      if (call.hasRole(tier) || (!lower.equals(tier) && call.hasRole(lower))) {
        return tier;
      }
    }
    return null;
  }

  private static @Nullable String byClaim(TierRule rule, List<String> claims) {
    for (String tier : rule.names()) {
      for (String claim : claims) {
        if (tier.equalsIgnoreCase(claim)) {
          return tier;
        }
      }
    }
    return null;
  }
}
