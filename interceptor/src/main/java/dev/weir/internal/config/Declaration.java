package dev.weir.internal.config;

import static java.util.stream.Collectors.joining;

import dev.weir.RateLimit;
import dev.weir.internal.policy.Policy;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One {@link RateLimit} where it stands. {@link PolicyNames} knows which policy it belongs to.
 *
 * @param method empty if it stands on the class
 */
public record Declaration(RateLimit annotation, Class<?> type, Optional<Method> method) {

  /**
   * The permits that a call here takes. A configured cost wins, as every attribute does, and so
   * holds for all of the policy's methods. Otherwise each annotation has its own.
   */
  public long cost(Policy policy) {
    return policy.configuredCost().orElse(Math.max(1, annotation.cost()));
  }

  /** Which of the repeated annotations in its place this is. */
  int position() {
    AnnotatedElement place = method.isPresent() ? method.get() : type;
    return List.of(place.getAnnotationsByType(RateLimit.class)).indexOf(annotation);
  }

  /** Where to find it in the source. */
  @Override
  public String toString() {
    return "@RateLimit on " + type.getName() + method.map(Declaration::signature).orElse("");
  }

  private static String signature(Method method) {
    return Stream.of(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(joining(", ", "." + method.getName() + "(", ")"));
  }
}
