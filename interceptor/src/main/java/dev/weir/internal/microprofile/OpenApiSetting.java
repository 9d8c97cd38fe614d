package dev.weir.internal.microprofile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.eclipse.microprofile.config.spi.ConfigSourceProvider;
import org.jspecify.annotations.Nullable;

/**
 * Names {@link OpenApiFilter} as the application's one OpenAPI filter, which is the only way in
 * that the specification has. It outranks the application's own setting, and calls that filter.
 */
public final class OpenApiSetting implements ConfigSourceProvider {
  private static final String FILTER = "mp.openapi.filter";

  /** From an EAR's library the filter could not reach a web module's own, so it stays out. */
  @Override
  public Iterable<ConfigSource> getConfigSources(ClassLoader application) {
    return OpenApiSetting.class.getClassLoader().equals(application)
        ? List.of(new Source())
        : List.of();
  }

  /** The filter that the application's configuration would name without this source. */
  static Optional<String> outranked() {
    ClassLoader application = OpenApiSetting.class.getClassLoader();
    ConfigSource[] others =
        StreamSupport.stream(
                ConfigProvider.getConfig(application).getConfigSources().spliterator(), false)
            .filter(source -> !source.getName().equals(Source.NAME))
            .toArray(ConfigSource[]::new);
    return ConfigProviderResolver.instance()
        .getBuilder()
        .forClassLoader(application)
        .withSources(others)
        .build()
        .getOptionalValue(FILTER, String.class)
        .map(String::strip);
  }

  private static final class Source implements ConfigSource {
    static final String NAME = "Weir's OpenAPI filter";

    /** By name, since the class cannot be loaded on a server without OpenAPI. */
    private static final Map<String, String> PROPERTIES =
        Map.of(FILTER, OpenApiSetting.class.getPackageName() + ".OpenApiFilter");

    @Override
    public Set<String> getPropertyNames() {
      return PROPERTIES.keySet();
    }

    @Override
    public @Nullable String getValue(String name) {
      return PROPERTIES.get(name);
    }

    @Override
    public String getName() {
      return NAME;
    }

    /** Above system properties. */
    @Override
    public int getOrdinal() {
      return 500;
    }
  }
}
