package dev.weir.internal.rest;

import dev.weir.RateLimit;
import dev.weir.internal.cdi.Limits;
import dev.weir.internal.cdi.LimitsExtension;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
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
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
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
  public void onStartup(@Nullable Set<Class<?>> found, ServletContext context) {
    Set<Class<?>> classes = Objects.requireNonNullElse(found, Set.of());
    Limits limits = limitsOf(context);
    limits.start(context.getContextPath(), classes);
    Coverage.report(limits, context, classes);

    FilterRegistration.Dynamic filter =
        context.addFilter(ExchangeFilter.class.getName(), new ExchangeFilter(limits));
    filter.setAsyncSupported(true);
    filter.addMappingForUrlPatterns(EnumSet.allOf(DispatcherType.class), false, "/*");
  }

  private static Limits limitsOf(ServletContext context) {
    try {
      return CDI.current().getBeanManager().getExtension(LimitsExtension.class).limits();
    } catch (IllegalStateException noCdi) {
      // Payara starts no CDI for an application that has no beans.
      var limits = new Limits(node -> {});
      context.addListener(new Stop(limits));
      return limits;
    }
  }

  private record Stop(Limits limits) implements ServletContextListener {
    @Override
    public void contextDestroyed(ServletContextEvent event) {
      limits.close();
    }
  }
}
