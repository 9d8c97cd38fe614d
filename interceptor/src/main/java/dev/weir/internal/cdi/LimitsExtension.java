package dev.weir.internal.cdi;

import dev.weir.KeyResolver;
import dev.weir.RateLimiter;
import dev.weir.internal.node.Node;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessBean;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Binds the interceptor to the beans that have limits, and offers {@link RateLimiter}. */
public class LimitsExtension implements Extension {
  private final Limits limits = new Limits(this::announce);
  private volatile @Nullable BeanManager beans;
  private volatile boolean interceptAllResources;

  public Limits limits() {
    return limits;
  }

  void addInterceptor(@Observes BeforeBeanDiscovery event, BeanManager beans) {
    this.beans = beans;
    interceptAllResources = mayConfigureArgumentKeys(ConfigProvider.getConfig());
    event.addAnnotatedType(LimitInterceptor.class, LimitInterceptor.class.getName());
  }

  <T> void bindInterceptor(@Observes ProcessAnnotatedType<T> event) {
    Class<T> type = event.getAnnotatedType().getJavaClass();
    if (Modifier.isAbstract(type.getModifiers()) || !needsInterceptor(type)) {
      return;
    }
    limits.inventory().addBean(type);
    event
        .configureAnnotatedType()
        .filterMethods(method -> needsInterceptor(type, method.getJavaMember()))
        .forEach(method -> method.add(new Limited.Literal()));
  }

  void noteResolver(@Observes ProcessBean<?> event, BeanManager beans) {
    Bean<?> bean = event.getBean();
    if (bean.getName() != null && bean.getTypes().contains(KeyResolver.class)) {
      limits.addResolver(bean.getName(), () -> resolver(bean, beans));
    }
  }

  void addBeans(@Observes AfterBeanDiscovery event) {
    event.addBean().types(Limits.class, Object.class).createWith(context -> limits);
    event
        .addBean()
        .types(RateLimiter.class, Object.class)
        .scope(ApplicationScoped.class)
        .createWith(context -> new InjectedLimiter(limits));
  }

  /** As late as can be, since a bean's {@code @PreDestroy} may call a limited one. */
  void stop(@Observes BeforeShutdown event) {
    limits.close();
  }

  private void announce(Node node) {
    Objects.requireNonNull(beans).getEvent().select(Node.class).fire(node);
  }

  private boolean needsInterceptor(Class<?> type) {
    return !Declarations.within(type).isEmpty()
        || (interceptAllResources
            && Operation.allOf(type).stream().anyMatch(Operation::isResource));
  }

  private static boolean needsInterceptor(Class<?> type, Method method) {
    var operation = new Operation(type, method);
    return operation.interceptable()
        && (operation.isResource() || !operation.declarations().isEmpty());
  }

  /** An enabled alternative of the same name wins. */
  private static KeyResolver resolver(Bean<?> found, BeanManager beans) {
    Bean<?> bean =
        Objects.requireNonNullElse(beans.resolve(beans.getBeans(found.getName())), found);
    return (KeyResolver)
        beans.getReference(bean, KeyResolver.class, beans.createCreationalContext(bean));
  }

  /**
   * A policy with paths and an {@code arg:} key needs the interceptor on resources that have no
   * annotation. That is settled before the policies can be read, so this errs towards yes.
   */
  private static boolean mayConfigureArgumentKeys(Config config) {
    return config.getOptionalValue("ratelimit.config-file", String.class).isPresent()
        || StreamSupport.stream(config.getPropertyNames().spliterator(), false)
            .filter(name -> name.toLowerCase(Locale.ROOT).matches(".*ratelimit.policy.*key"))
            .map(name -> String.valueOf(config.getConfigValue(name).getValue()))
            .anyMatch(value -> value.toLowerCase(Locale.ROOT).contains("arg"));
  }
}
