package dev.weir.container.app;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** A source of configuration that changes while the application runs. */
public class Dial implements ConfigSource {
  static final String RATE = "ratelimit.policy.dialled.rate";
  static final Map<String, String> VALUES = new ConcurrentHashMap<>(Map.of(RATE, "1/h"));

  @Override
  public Set<String> getPropertyNames() {
    return VALUES.keySet();
  }

  @Override
  public String getValue(String name) {
    return VALUES.get(name);
  }

  @Override
  public String getName() {
    return "dial";
  }
}
