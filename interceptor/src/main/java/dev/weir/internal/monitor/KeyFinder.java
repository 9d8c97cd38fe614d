package dev.weir.internal.monitor;

import dev.weir.internal.config.ConfigurationReader;
import dev.weir.internal.key.Charges;
import dev.weir.internal.key.Fingerprints;
import dev.weir.internal.key.Key;
import dev.weir.internal.policy.Configuration;
import dev.weir.internal.policy.Policy;
import java.util.Map;
import java.util.Objects;

/** Turns raw values into one rule's keys, by the same code as the nodes, so that none is sent. */
final class KeyFinder {
  private final Policy policy;
  private final Charges charges;
  private final Fingerprints fingerprints;

  KeyFinder(Rule rule, Fingerprints fingerprints) {
    String prefix = "ratelimit.policy." + rule.policy() + ".";
    Configuration configuration =
        ConfigurationReader.of(
                Map.ofEntries(
                    Map.entry(prefix + "rate", "1/s"),
                    Map.entry(prefix + "key", rule.key()),
                    Map.entry(prefix + "ignore-case", Boolean.toString(rule.ignoreCase())),
                    Map.entry(prefix + "show-keys", Boolean.toString(rule.showKeys())),
                    Map.entry("ratelimit.ipv6-prefix", Integer.toString(rule.ipv6Prefix())),
                    Map.entry("ratelimit.cluster.enabled", "false")))
            .read();
    this.policy = Objects.requireNonNull(configuration.policies().get(rule.policy()));
    this.charges = new Charges(configuration);
    this.fingerprints = fingerprints;
  }

  /** Throws {@link IllegalArgumentException} if the value cannot be one of this rule's keys. */
  KeyRef find(String raw) {
    Key key = charges.key(policy, raw);
    return new KeyRef(
        policy.name(), fingerprints.id(policy.name(), key), fingerprints.label(policy, key));
  }
}
