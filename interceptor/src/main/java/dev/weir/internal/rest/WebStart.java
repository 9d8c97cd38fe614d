package dev.weir.internal.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.RateLimit;
import dev.weir.internal.cdi.Limits;
import dev.weir.internal.cdi.LimitsExtension;
import dev.weir.internal.config.PackagedFile;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.HandlesTypes;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HEAD;
import jakarta.ws.rs.OPTIONS;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Starts the node with the web module. A fault in the limits fails the deployment here. */
@HandlesTypes({
  RateLimit.class,
  RateLimit.List.class,
  ApplicationPath.class,
  Path.class,
  GET.class,
  HEAD.class,
  POST.class,
  PUT.class,
  PATCH.class,
  DELETE.class,
  OPTIONS.class
})
public final class WebStart implements ServletContainerInitializer {
  @Override
  public void onStartup(@Nullable Set<Class<?>> found, ServletContext context)
      throws ServletException {
    Set<Class<?>> classes = Objects.requireNonNullElse(found, Set.of());
    requireConfigurationRead(context);
    Limits limits = applicationLimits();
    limits.start(context.getContextPath(), classes);
    context.addListener(new Stop(limits));
    Coverage.report(limits, context, classes);

    FilterRegistration.Dynamic filter =
        context.addFilter(
            ExchangeFilter.class.getName(), new ExchangeFilter(limits, hasErrorPages(context)));
    filter.setAsyncSupported(true);
    filter.addMappingForUrlPatterns(EnumSet.allOf(DispatcherType.class), false, "/*");
  }

  private static void requireConfigurationRead(ServletContext context) throws ServletException {
    try (InputStream file = context.getResourceAsStream(PackagedFile.PATH)) {
      if (file != null) {
        PackagedFile.requireRead(file, ConfigProvider.getConfig());
      }
    } catch (IOException e) {
      throw new ServletException(e);
    }
  }

  private static Limits applicationLimits() {
    try {
      return CDI.current().getBeanManager().getExtension(LimitsExtension.class).limits();
    } catch (IllegalStateException noCdi) {
      // The application's beans.xml has turned CDI off.
      return new Limits(node -> {});
    }
  }

  /** The servlet API cannot tell. */
  private static boolean hasErrorPages(ServletContext context) throws ServletException {
    try (InputStream descriptor = context.getResourceAsStream("/WEB-INF/web.xml")) {
      return descriptor != null
          && new String(descriptor.readAllBytes(), UTF_8).contains("error-page>");
    } catch (IOException e) {
      throw new ServletException(e);
    }
  }

  /** After a failed deployment Payara ends CDI too late, when no more classes can be loaded. */
  private record Stop(Limits limits) implements ServletContextListener {
    @Override
    public void contextDestroyed(ServletContextEvent event) {
      limits.close();
    }
  }
}
