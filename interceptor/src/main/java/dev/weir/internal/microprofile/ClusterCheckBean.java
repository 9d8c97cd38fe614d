package dev.weir.internal.microprofile;

import dev.weir.internal.node.Node;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.InjectionPoint;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/**
 * The health check as a bean of the application's own archive. WildFly finds checks only there, and
 * Weld puts a bean there only if it is written out like this and names one of its classes.
 */
final class ClusterCheckBean implements Bean<Object> {
  private final Class<?> applicationClass;
  private final HealthCheck check;

  private ClusterCheckBean(Class<?> applicationClass, HealthCheck check) {
    this.applicationClass = applicationClass;
    this.check = check;
  }

  static void addTo(
      AfterBeanDiscovery event, Class<?> applicationClass, Supplier<Optional<Node>> node) {
    event.addBean(new ClusterCheckBean(applicationClass, new ClusterCheck(node)));
  }

  @Override
  public Class<?> getBeanClass() {
    return applicationClass;
  }

  @Override
  public Set<Type> getTypes() {
    return Set.of(HealthCheck.class, Object.class);
  }

  @Override
  public Set<Annotation> getQualifiers() {
    return Set.of(Readiness.Literal.INSTANCE, Any.Literal.INSTANCE);
  }

  @Override
  public Class<? extends Annotation> getScope() {
    return Dependent.class;
  }

  @Override
  public Object create(CreationalContext<Object> context) {
    return check;
  }

  @Override
  public void destroy(Object instance, CreationalContext<Object> context) {}

  @Override
  public Set<InjectionPoint> getInjectionPoints() {
    return Set.of();
  }

  @Override
  public @Nullable String getName() {
    return null;
  }

  @Override
  public Set<Class<? extends Annotation>> getStereotypes() {
    return Set.of();
  }

  @Override
  public boolean isAlternative() {
    return false;
  }
}
