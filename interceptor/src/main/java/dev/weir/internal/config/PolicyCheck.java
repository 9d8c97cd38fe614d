package dev.weir.internal.config;

import dev.weir.internal.policy.ArgumentPath;
import dev.weir.internal.policy.KeyPart;
import dev.weir.internal.policy.KeySource;
import dev.weir.internal.policy.KeySpec;
import dev.weir.internal.policy.Policy;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds attributes that are each readable but could never take effect together. A check is left out
 * where an attribute that it relies on is unreadable, so that one mistake gives one fault.
 */
record PolicyCheck(
    Policy policy, List<Declaration> declarations, PolicyReader reader, Faults faults) {

  void run() {
    name();
    limit();
    if (reader.isSound(Attributes.ALGORITHM) && reader.isSound(Attributes.BURST)) {
      costs();
    }
    if (reader.isSound(Attributes.KEY)) {
      arguments();
      exemptions();
    }
    if (!policy.excludePaths().isEmpty() && !reader.isSet(Attributes.PATHS)) {
      reader.fault(Attributes.EXCLUDE_PATHS, "has no effect; expected paths too");
    }
  }

  private void name() {
    if (!PropertyNames.isPolicyName(policy.name())) {
      for (Declaration declaration : declarations) {
        faults.add(
            declaration + ", name = " + policy.name(),
            "expected lower-case letters, digits and hyphens");
      }
    }
  }

  private void limit() {
    if (!reader.isSet(Attributes.RATE) && !reader.isSet(Attributes.CONCURRENCY)) {
      String rate = PropertyNames.of(policy.name(), Attributes.RATE);
      faults.add(
          declarations.isEmpty() ? rate : declarations.get(0) + ", and " + rate,
          "missing; expected a rate such as 100/min, or a concurrency");
    }
  }

  private void costs() {
    tooDear(policy.cost()).ifPresent(problem -> reader.fault(Attributes.COST, problem));
    if (policy.configuredCost().isEmpty()) {
      for (Declaration declaration : declarations) {
        tooDear(declaration.cost(policy))
            .ifPresent(
                problem -> faults.add(PolicyReader.quote(Attributes.COST, declaration), problem));
      }
    }
  }

  private Optional<String> tooDear(long cost) {
    return Stream.concat(Stream.of(policy.rate()), policy.tiers().values().stream())
        .map(policy::dearestAt)
        .min(Comparator.naturalOrder())
        .filter(limit -> cost > limit)
        .map(limit -> "is above the limit, so no call could pass; expected at most " + limit);
  }

  private void arguments() {
    if (policy.needsArguments() && !policy.paths().isEmpty()) {
      reader.fault(
          Attributes.KEY,
          "a policy with paths sees no method arguments; expected another key, or an annotation");
    }
    for (KeyPart part : policy.keys().spec().parts()) {
      if (part.source() == KeySource.ARG) {
        declarations.forEach(declaration -> argument(ArgumentPath.parse(part.name()), declaration));
      }
    }
  }

  /** On a class, one method that has the argument is enough: the others lack the key. */
  private void argument(ArgumentPath path, Declaration declaration) {
    Optional<String> fault;
    if (declaration.method().isPresent()) {
      fault = path.faultOn(declaration.method().get());
    } else {
      boolean usable =
          Stream.concat(
                  Stream.of(declaration.type().getMethods()),
                  Stream.of(declaration.type().getDeclaredMethods()))
              .filter(method -> method.getDeclaringClass() != Object.class && !method.isSynthetic())
              .anyMatch(method -> path.faultOn(method).isEmpty());
      fault = usable ? Optional.empty() : Optional.of("no method has such a plain argument");
    }
    fault.ifPresent(
        problem -> faults.add(declaration + ", key = " + policy.keys().spec(), problem));
  }

  private void exemptions() {
    KeySpec key = policy.keys().spec();
    boolean hasValues =
        key.parts().stream()
            .anyMatch(part -> part.source() != KeySource.IP && part.source() != KeySource.GLOBAL);
    for (String value : policy.keys().exempt().values()) {
      if (!hasValues) {
        reader.fault(
            Attributes.EXEMPT, "expected only addresses and CIDR ranges, as the key is " + key);
      }
      try {
        key.split(value);
      } catch (IllegalArgumentException e) {
        reader.fault(Attributes.EXEMPT, String.valueOf(e.getMessage()));
      }
    }
  }
}
