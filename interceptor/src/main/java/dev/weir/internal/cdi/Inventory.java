package dev.weir.internal.cdi;

import dev.weir.internal.config.Declaration;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The classes of an application that have limits or resource methods, and what they declare. */
public final class Inventory {
  private static final String REST_CLIENT =
      "org.eclipse.microprofile.rest.client.inject.RegisterRestClient";

  private final Set<Class<?>> types = ConcurrentHashMap.newKeySet();
  private final Set<Class<?>> beans = ConcurrentHashMap.newKeySet();
  private final Set<Declaration> declarations = ConcurrentHashMap.newKeySet();
  private volatile boolean hasLimitedLocator;

  /** Notes a class that the web container found. */
  void add(Class<?> type) {
    List<Declaration> found = Declarations.within(type);
    if (types.add(type) && !found.isEmpty()) {
      declarations.addAll(found);
      if (Operation.allOf(type).stream()
          .anyMatch(o -> o.isLocator() && !o.declarations().isEmpty())) {
        hasLimitedLocator = true;
      }
    }
  }

  /** Notes a bean to which the interceptor is bound wherever it can be. */
  void addBean(Class<?> type) {
    add(type);
    beans.add(type);
  }

  List<Declaration> declarations() {
    return List.copyOf(declarations);
  }

  /** The resource methods and sub-resource locators that the application serves. */
  public List<Operation> resources() {
    return types.stream()
        .filter(Inventory::served)
        .flatMap(type -> Operation.allOf(type).stream())
        .filter(Operation::isResource)
        .toList();
  }

  /** Whether any sub-resource locator has a limit. */
  public boolean hasLimitedLocator() {
    return hasLimitedLocator;
  }

  /** The one bean behind an interface, since JAX-RS may know an EJB by its interface alone. */
  public Class<?> implementationOf(Class<?> type) {
    List<Class<?>> found = beans.stream().filter(type::isAssignableFrom).toList();
    return type.isInterface() && found.size() == 1 ? found.get(0) : type;
  }

  /** Whether the interceptor sees calls of the operation on instances that the container made. */
  public boolean intercepts(Operation operation) {
    return operation.intercepted()
        && beans.contains(new Hierarchy(operation.type()).types().get(0));
  }

  /** Whether this is a bean's own class. An intercepted instance is of a generated one. */
  public boolean isBeanClass(Class<?> type) {
    return beans.contains(type);
  }

  /** A fault for each annotation that no call could ever meet. */
  Stream<String> idleAnnotations() {
    return declarations().stream()
        .filter(declaration -> reach(declaration).noneMatch(o -> filtered(o) || intercepts(o)))
        .map(idle -> idle + " could never take effect: " + whyIdle(idle))
        .distinct()
        .sorted();
  }

  /** Whether the interceptor, which alone sees arguments, can apply the annotation. */
  boolean seesArguments(Declaration declaration) {
    return reach(declaration).anyMatch(this::intercepts);
  }

  private Stream<Operation> reach(Declaration declaration) {
    Optional<Method> method = declaration.method();
    return types.stream()
        .filter(declaration.type()::isAssignableFrom)
        .flatMap(
            type ->
                method.isPresent()
                    ? Stream.of(new Operation(type, method.get()))
                    : Operation.allOf(type).stream());
  }

  private static boolean filtered(Operation operation) {
    return operation.isResource() && served(operation.type());
  }

  private static boolean served(Class<?> type) {
    return !type.isInterface()
        || Stream.of(type.getAnnotations())
            .noneMatch(annotation -> annotation.annotationType().getName().equals(REST_CLIENT));
  }

  private String whyIdle(Declaration declaration) {
    int barred = Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL;
    int modifiers = declaration.method().map(Method::getModifiers).orElse(0) & barred;
    if (modifiers != 0) {
      return "the method is " + Modifier.toString(modifiers) + ", so it cannot be intercepted";
    }
    if (!served(declaration.type())) {
      return "a REST client cannot be intercepted; limit the bean that calls it";
    }
    if (beans.stream().noneMatch(declaration.type()::isAssignableFrom)) {
      return "expected a resource method, a CDI bean or an EJB; give the class a scope,"
          + " such as @ApplicationScoped";
    }
    return "expected a business method of a class that is not final";
  }
}
