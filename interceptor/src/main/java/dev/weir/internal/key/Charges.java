package dev.weir.internal.key;

import dev.weir.internal.policy.Configuration;
import dev.weir.internal.policy.KeyRule;
import dev.weir.internal.policy.MissingKey;
import dev.weir.internal.policy.Policy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out what a policy asks of a call: under which key, at which tier. Thread-safe. */
public final class Charges {
  private final Addresses addresses;
  private final CallKeys callKeys;
  private final GivenKeys givenKeys;
  private final Tiers tiers;
  private final Map<String, Set<Key>> exemptKeysByPolicy = new HashMap<>();

  public Charges(Configuration configuration) {
    addresses = new Addresses(configuration.settings().addresses());
    var application = new ApplicationValues(addresses);
    callKeys = new CallKeys(addresses, application);
    givenKeys = new GivenKeys(addresses);
    tiers = new Tiers(application);
    for (Policy policy : configuration.policies().values()) {
      exemptKeysByPolicy.put(
          policy.name(),
          policy.keys().exempt().values().stream()
              .map(value -> givenKeys.of(policy.keys(), value))
              .collect(Collectors.toSet()));
    }
  }

  /**
   * Adds the call's charges: none if it is exempt or skipped, one for each value if its key is
   * repeated, and a single one without a key if it is to be refused.
   */
  public void resolve(Policy policy, CallFacts call, long cost, List<Charge> into) {
    KeyRule rule = policy.keys();
    if (!rule.exempt().ranges().isEmpty() && isExempt(rule, addresses.ofCaller(call))) {
      return;
    }
    List<Key> keys = callKeys.of(rule, call);
    if (keys.isEmpty() || (rule.missingKey() == MissingKey.REFUSE && keys.contains(Key.MISSING))) {
      into.add(new Charge(policy, null, null, cost));
      return;
    }
    String tier = tiers.of(policy.tierRule(), call);
    for (int i = 0; i < keys.size(); i++) {
      Key key = keys.get(i);
      if (key.equals(Key.MISSING)) {
        if (rule.missingKey() == MissingKey.IP) {
          into.add(new Charge(policy, callKeys.addressOrShared(call), tier, cost));
        }
      } else if (!isExempt(policy, key)) {
        into.add(new Charge(policy, key, tier, cost));
      }
    }
  }

  /**
   * The charge for a key given as text. A blank one is a missing key.
   *
   * @param tier in any letter case; one that the policy lacks means its own rate
   * @return null if the key is exempt or skipped
   * @throws IllegalArgumentException if a composite key has too few parts
   */
  public @Nullable Charge given(Policy policy, String key, @Nullable String tier, long cost) {
    KeyRule rule = policy.keys();
    if (!rule.exempt().ranges().isEmpty()
        && isExempt(rule, givenKeys.addressIn(rule.spec(), key))) {
      return null;
    }
    Key read = givenKeys.of(rule, key);
    String known = tier == null ? null : policy.tierRule().named(tier);
    if (read.equals(Key.MISSING)) {
      return switch (rule.missingKey()) {
        case IP -> new Charge(policy, Key.SHARED, known, cost);
        case REFUSE -> new Charge(policy, null, null, cost);
        case SKIP -> null;
      };
    }
    return isExempt(policy, read) ? null : new Charge(policy, read, known, cost);
  }

  /**
   * The key that a text stands for under the policy, exempt or not.
   *
   * @throws IllegalArgumentException if a composite key has too few parts
   */
  public Key key(Policy policy, String given) {
    Key key = givenKeys.of(policy.keys(), given);
    return key.equals(Key.MISSING) ? Key.SHARED : key;
  }

  private boolean isExempt(Policy policy, Key key) {
    return !policy.keys().exempt().values().isEmpty()
        && exemptKeysByPolicy.getOrDefault(policy.name(), Set.of()).contains(key);
  }

  private static boolean isExempt(KeyRule rule, @Nullable Address address) {
    return address != null && rule.exempt().ranges().contains(address.ip());
  }
}
