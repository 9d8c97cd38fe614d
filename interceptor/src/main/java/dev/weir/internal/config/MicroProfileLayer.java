package dev.weir.internal.config;

import java.util.NoSuchElementException;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigValue;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/** The application's MicroProfile Config, with its profiles and expressions. */
record MicroProfileLayer(Config config) implements Layer {

  @Override
  public @Nullable String text(String name) {
    ConfigValue value;
    try {
      value = config.getConfigValue(name);
    } catch (IllegalArgumentException | NoSuchElementException e) {
      // Without the cause, whose message may quote a secret.
      throw unresolved();
    }
    String text = value.getValue();
    if (text == null
        && value.getRawValue() != null
        && value.getRawValue().matches(".*\\$\\{[^:]*")) {
      throw unresolved();
    }
    return text != null && Kubernetes.isLink(name, text) ? beneathLink(name) : text;
  }

  /**
   * Asked in place of {@link Config#getPropertyNames}, which may be cached and hides the spelling.
   */
  @Override
  public Iterable<ConfigSource> sources() {
    return config.getConfigSources();
  }

  private @Nullable String beneathLink(String name) {
    for (ConfigSource source : sources()) {
      String text = source.getValue(name);
      if (text != null && !Kubernetes.isLink(name, text)) {
        return text;
      }
    }
    return null;
  }

  private static IllegalArgumentException unresolved() {
    return new IllegalArgumentException("its ${...} expression names a property that has no value");
  }
}
