package dev.weir.internal.config;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Wrong configuration. Its message lists every fault. */
public final class ConfigurationException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final List<String> faults;

  public ConfigurationException(List<String> faults) {
    super(
        "The rate limit configuration has "
            + (faults.size() == 1 ? "a fault" : faults.size() + " faults")
            + faults.stream().collect(joining("\n  - ", ":\n  - ", "")));
    this.faults = List.copyOf(faults);
  }

  /** One line each: the property or method, its value, and what was expected. */
  public List<String> faults() {
    return faults;
  }
}
