package dev.weir.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/** Properties under their exact names: a test's map, or the {@code config-file}. */
record MapLayer(Map<String, String> properties, Optional<String> profile)
    implements Layer, ConfigSource {

  /** The file as it is now; nothing, with a fault added, if it cannot be read. */
  static MapLayer load(Path file, Optional<String> profile, Faults faults) {
    Map<String, String> properties = new HashMap<>();
    String where = PropertyNames.of(SettingsReader.CONFIG_FILE) + " = " + file;
    try {
      String text = new String(Files.readAllBytes(file), UTF_8);
      if (text.contains("\0")) {
        faults.add(where, "expected a properties file in UTF-8");
      }
      var loaded = new Properties();
      loaded.load(new StringReader(text));
      loaded.stringPropertyNames().forEach(name -> properties.put(name, loaded.getProperty(name)));
    } catch (IOException | IllegalArgumentException e) {
      faults.add(where, "expected a properties file that can be read, but got " + e);
    }
    return new MapLayer(properties, profile);
  }

  @Override
  public @Nullable String text(String name) {
    return Layer.textIn(this, profile, name);
  }

  @Override
  public List<Listing> listings() {
    return List.of(Listing.of(this));
  }

  @Override
  public Set<String> getPropertyNames() {
    return properties.keySet();
  }

  @Override
  public @Nullable String getValue(String name) {
    return properties.get(name);
  }

  @Override
  public String getName() {
    return "ratelimit";
  }

  /** Leaves out the values, of which one may be the secret. */
  @Override
  public String toString() {
    return getName();
  }
}
