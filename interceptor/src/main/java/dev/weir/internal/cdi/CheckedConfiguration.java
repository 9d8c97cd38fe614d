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
import java.util.function.Supplier;
import org.eclipse.microprofile.config.Config;

/**
 * Reads the configuration, and adds to its faults those that only the application's classes show.
 */
final class CheckedConfiguration implements Supplier<Configuration> {
  private final ConfigurationReader reader;
  private final PolicyNames names;
  private final List<String> idleAnnotations;
  private final List<Declaration> blindToArguments;

  CheckedConfiguration(
      Config config, Inventory inventory, Set<String> resolvers, String defaultClusterName) {
    List<Declaration> declarations = inventory.declarations();
    reader = new ConfigurationReader(config, declarations, defaultClusterName);
    names = new PolicyNames(declarations);
    idleAnnotations = inventory.idleAnnotations().toList();
    blindToArguments = declarations.stream().filter(d -> !inventory.seesArguments(d)).toList();
  }

  @Override
  public Configuration get() {
    var faults = new ArrayList<>(idleAnnotations);
    try {
      Configuration configuration = reader.read();
      for (Declaration declaration : blindToArguments) {
        Policy policy = configuration.policies().get(names.of(declaration));
        if (policy != null && policy.needsArguments()) {
          faults.add(
              declaration
                  + " has an arg: key, but its arguments cannot be seen: expected a method of a CDI"
                  + " bean or EJB that is neither a sub-resource locator nor @Asynchronous;"
                  + " give the class a scope, such as @RequestScoped");
        }
      }
      if (faults.isEmpty()) {
        return configuration;
      }
    } catch (ConfigurationException e) {
      faults.addAll(e.faults());
    }
    throw new ConfigurationException(faults);
  }
}
