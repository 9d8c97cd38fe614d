package dev.weir.internal.config;

import dev.weir.RateLimit;
import dev.weir.internal.policy.Configuration;
import dev.weir.internal.policy.Policy;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** An application's properties, environment and annotations, read through SmallRye Config. */
final class Deployment {
  private final SmallRyeConfigBuilder builder =
      new SmallRyeConfigBuilder().addDefaultInterceptors();
  private final List<Declaration> declarations = new ArrayList<>();

  static Deployment with(String... lines) {
    return new Deployment().and(new PropertiesConfigSource(properties(lines), "file", 100));
  }

  Deployment environment(String... lines) {
    return and(new EnvConfigSource(properties(lines), 300));
  }

  Deployment and(ConfigSource source) {
    builder.withSources(source);
    return this;
  }

  Deployment annotations(Class<?>... types) {
    Stream.of(types).forEach(type -> declarations.addAll(declarationsIn(type)));
    return this;
  }

  ConfigurationReader reader() {
    SmallRyeConfig config = builder.build();
    return new ConfigurationReader(config, declarations, "shop");
  }

  Configuration read() {
    return reader().read();
  }

  Policy policy(String name) {
    return read().policies().get(name);
  }

  List<String> faults() {
    try {
      read();
      return List.of();
    } catch (ConfigurationException e) {
      return e.faults();
    }
  }

  static List<Declaration> declarationsIn(Class<?> type) {
    List<Declaration> found = new ArrayList<>();
    for (RateLimit annotation : type.getAnnotationsByType(RateLimit.class)) {
      found.add(new Declaration(annotation, type, Optional.empty()));
    }
    for (Method method : type.getDeclaredMethods()) {
      for (RateLimit annotation : method.getAnnotationsByType(RateLimit.class)) {
        found.add(new Declaration(annotation, type, Optional.of(method)));
      }
    }
    return found;
  }

  private static Map<String, String> properties(String... lines) {
    var properties = new Properties();
    try {
      properties.load(new StringReader(String.join("\n", lines)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(name -> name, properties::getProperty));
  }
}
