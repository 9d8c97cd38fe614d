package dev.weir.internal.config;

import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/** A place that properties come from. */
interface Layer {
  /**
   * A property's text, for the active profile.
   *
   * @return null if it is not set here
   * @throws IllegalArgumentException if it is set but cannot be read
   */
  @Nullable String text(String name);

  /** Its parts, each of which lists names in its own spelling. */
  Iterable<ConfigSource> sources();
}
