package dev.weir.internal.cdi;

import dev.weir.RateLimit;
import dev.weir.internal.config.Declaration;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A method as one class has it, with what its superclasses and interfaces say about it.
 *
 * <p>Annotations of other specifications are known by name, because not every server has them.
 */
public final class Operation {
  private static final Set<String> CALLBACKS =
      Set.of(
          "Inject",
          "Resource",
          "EJB",
          "PersistenceContext",
          "PersistenceUnit",
          "PostConstruct",
          "PreDestroy",
          "PrePassivate",
          "PostActivate",
          "AroundInvoke",
          "AroundTimeout");
  private static final Set<String> TIMERS =
      Set.of("jakarta.ejb.Schedule", "jakarta.ejb.Schedules", "jakarta.ejb.Timeout");
  private static final Set<String> EJBS =
      Set.of(
          "jakarta.ejb.Stateless",
          "jakarta.ejb.Stateful",
          "jakarta.ejb.Singleton",
          "jakarta.ejb.MessageDriven");
  private static final Set<String> THREAD_CHANGES =
      Set.of("jakarta.ejb.Asynchronous", "org.glassfish.jersey.server.ManagedAsync");

  private final Class<?> type;
  private final Hierarchy hierarchy;
  private final List<Method> versions;
  private final Method method;

  public Operation(Class<?> type, Method method) {
    this(type, new Hierarchy(type), method);
  }

  private Operation(Class<?> type, Hierarchy hierarchy, Method method) {
    this.type = type;
    this.hierarchy = hierarchy;
    List<Method> found = hierarchy.versionsOf(method);
    this.versions = found.isEmpty() ? List.of(method) : found;
    this.method = versions.get(0);
  }

  /** Each method of a class, once. */
  public static List<Operation> allOf(Class<?> type) {
    var hierarchy = new Hierarchy(type);
    return hierarchy
        .methods()
        .flatMap(
            method ->
                Stream.of(new Operation(type, hierarchy, method))
                    .filter(operation -> operation.method.equals(method)))
        .toList();
  }

  public Class<?> type() {
    return type;
  }

  /** The version that runs. */
  public Method method() {
    return method;
  }

  /** Whether a call of {@code called} on an instance of {@code target} is a call of this. */
  public boolean is(Class<?> target, Method called) {
    return type.isAssignableFrom(target) && versions.contains(called);
  }

  /** The limits on the nearest version of the method that has any, else on the nearest class. */
  public List<Declaration> declarations() {
    return Stream.concat(
            versions.stream().map(Declarations::on),
            hierarchy.types().stream().filter(this::coveredBy).map(Declarations::on))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** Whether a limit stands on the method itself and not just on its class. */
  public boolean limitedByName() {
    return versions.stream()
        .anyMatch(v -> v.getDeclaredAnnotationsByType(RateLimit.class).length > 0);
  }

  /** The HTTP methods that it answers; none unless it is a resource method. */
  public List<String> httpMethods() {
    return annotations()
        .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
        .filter(Objects::nonNull)
        .map(HttpMethod::value)
        .distinct()
        .toList();
  }

  /** Its own path template. */
  public Optional<String> path() {
    return annotations()
        .filter(Path.class::isInstance)
        .map(path -> ((Path) path).value())
        .findFirst();
  }

  /** The path template of its class; empty unless that is a root resource. */
  public Optional<String> classPath() {
    return hierarchy.types().stream()
        .flatMap(c -> Stream.ofNullable(c.getAnnotation(Path.class)))
        .map(Path::value)
        .findFirst();
  }

  public boolean isLocator() {
    return path().isPresent() && httpMethods().isEmpty();
  }

  /** Whether JAX-RS calls it: a resource method or a sub-resource locator. */
  public boolean isResource() {
    return Modifier.isPublic(method.getModifiers())
        && !Modifier.isStatic(method.getModifiers())
        && (path().isPresent() || !httpMethods().isEmpty());
  }

  boolean isOfEjb() {
    return anyOf(EJBS, Stream.of(type.getAnnotations()));
  }

  /**
   * Whether the interceptor can do its work here, if the class is a bean. It must leave two kinds
   * of resource to the filters, or it would charge their requests a second time: locators, which
   * run before the filters, and methods that run on another thread than their request.
   */
  private boolean interceptable() {
    int modifiers = method.getModifiers();
    if (Modifier.isFinal(modifiers | type.getModifiers()) || Modifier.isStatic(modifiers)) {
      return false;
    }
    if (isResource()) {
      return !isLocator()
          && !anyOf(THREAD_CHANGES, Stream.concat(annotations(), Stream.of(type.getAnnotations())));
    }
    return anyOf(TIMERS, annotations()) || (!Modifier.isPrivate(modifiers) && !isCallback());
  }

  /** Whether the interceptor is bound to it, if the class is a bean. */
  boolean intercepted() {
    return interceptable() && !declarations().isEmpty();
  }

  /** A limit on a class is for its callers' work. One on an interface is for that one's methods. */
  private boolean coveredBy(Class<?> holder) {
    boolean ofObject = Set.of("equals", "hashCode", "toString").contains(method.getName());
    return !ofObject
        && (!holder.isInterface()
            || versions.stream().anyMatch(v -> v.getDeclaringClass().isAssignableFrom(holder)));
  }

  /**
   * Whether the container calls it to set the instance up, as it does a {@code @Context} setter.
   */
  private boolean isCallback() {
    return annotations()
        .map(Annotation::annotationType)
        .filter(kind -> kind.getName().startsWith("jakarta."))
        .anyMatch(
            kind ->
                CALLBACKS.contains(kind.getSimpleName())
                    || kind.getName().startsWith("jakarta.ws.rs."));
  }

  private Stream<Annotation> annotations() {
    return versions.stream().flatMap(version -> Stream.of(version.getAnnotations()));
  }

  private static boolean anyOf(Set<String> names, Stream<Annotation> annotations) {
    return annotations.anyMatch(
        annotation -> names.contains(annotation.annotationType().getName()));
  }

  @Override
  public String toString() {
    return type.getName() + "." + method.getName();
  }
}
