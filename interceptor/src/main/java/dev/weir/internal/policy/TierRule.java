package dev.weir.internal.policy;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a call's tier is chosen.
 *
 * @param by a claim or a bean; empty for the caller's roles
 * @param names the tiers, of which the first that matches wins
 */
public record TierRule(Optional<KeyPart> by, List<String> names) {

  /** Reads {@code role}, {@code claim:NAME} or {@code bean:NAME}. */
  public static Optional<KeyPart> parseBy(String text) {
    if (text.matches("(?i)roles?")) {
      return Optional.empty();
    }
    if (!text.matches("(?i)(claim|bean)\\h*:[^,]+")) {
      throw new IllegalArgumentException("expected role, claim:NAME or bean:NAME");
    }
    return Optional.of(KeyPart.parse(text));
  }

  /** The tier of that name, in any letter case; null if there is none. */
  public @Nullable String named(String name) {
    for (String tier : names) {
      if (tier.equalsIgnoreCase(name)) {
        return tier;
      }
    }
    return null;
  }
}
