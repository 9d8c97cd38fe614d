package dev.weir.internal.cdi;

import dev.weir.internal.config.ConfigurationException;
import dev.weir.internal.config.ConfigurationReader;
import dev.weir.internal.config.Declaration;
import dev.weir.internal.config.PolicyNames;
import dev.weir.internal.policy.Configuration;
import dev.weir.internal.policy.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/**
 * Reads the configuration, and adds to its faults those that only the application's classes show.
 */
final class CheckedConfiguration implements Supplier<Configuration> {
  private final ConfigurationReader reader;
  private final PolicyNames names;
  private final Set<String> resolvers;
  private final List<String> idleAnnotations;
  private final List<Declaration> blindToArguments;

  CheckedConfiguration(
      Config config, Inventory inventory, Set<String> resolvers, String defaultClusterName) {
    List<Declaration> declarations = inventory.declarations();
    reader = new ConfigurationReader(config, declarations, defaultClusterName);
    names = new PolicyNames(declarations);
    this.resolvers = new TreeSet<>(resolvers);
    idleAnnotations = inventory.idleAnnotations().toList();
    blindToArguments = declarations.stream().filter(d -> !inventory.seesArguments(d)).toList();
  }

  @Override
  public Configuration get() {
    var faults = new ArrayList<>(idleAnnotations);
    try {
      Configuration configuration =
          reader.read(policy -> Stream.concat(unknownResolvers(policy), unseenArguments(policy)));
      if (faults.isEmpty()) {
        return configuration;
      }
    } catch (ConfigurationException e) {
      faults.addAll(e.faults());
    }
    throw new ConfigurationException(faults);
  }

  private Stream<String> unknownResolvers(Policy policy) {
    return policy.resolvers().stream()
        .filter(name -> !resolvers.contains(name))
        .sorted()
        .map(
            name ->
                "policy %s, bean:%s: expected the name of a @Named KeyResolver bean; the application has %s"
                    .formatted(policy.name(), name, resolvers.isEmpty() ? "none" : resolvers));
  }

  private Stream<String> unseenArguments(Policy policy) {
    return blindToArguments.stream()
        .filter(
            declaration -> policy.needsArguments() && names.of(declaration).equals(policy.name()))
        .map(
            declaration ->
                declaration
                    + ", key = "
                    + policy.keys().spec()
                    + ": its arguments cannot be seen; expected a class with a scope, such as"
                    + " @RequestScoped, and a method that is neither a locator nor an @Asynchronous resource");
  }
}
