package dev.weir.internal.rest;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import dev.weir.internal.cdi.Limits;
import dev.weir.internal.cdi.Operation;
import dev.weir.internal.policy.PathPattern;
import dev.weir.internal.policy.Policy;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.ApplicationPath;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Names the policies that nothing meets: a mistyped name or path would limit nobody. */
final class Coverage {
  private static final System.Logger LOG = System.getLogger("dev.weir");
  private static final String ANY_SEGMENTS = "**";

  /** A resource's path, with stars for what its template leaves open. No methods means any. */
  private record Route(List<String> methods, List<String> segments) {
    boolean mayMeet(PathPattern pattern) {
      return (methods.isEmpty() || pattern.method().map(this::answers).orElse(true))
          && overlap(pattern.segments(), segments);
    }

    private boolean answers(String method) {
      return methods.contains(method) || (method.equals("HEAD") && methods.contains("GET"));
    }
  }

  private Coverage() {}

  static void report(Limits limits, ServletContext context, Set<Class<?>> classes) {
    Set<String> annotated = limits.rules().annotatedPolicies();
    Collection<Policy> policies = limits.rules().configuration().policies().values();
    List<Operation> resources = limits.inventory().resources();
    List<Route> routes = bases(context, classes).flatMap(base -> routes(base, resources)).toList();
    List<String> astray =
        names(
            policies.stream()
                .filter(policy -> !policy.paths().isEmpty())
                .filter(
                    policy ->
                        policy.paths().stream()
                            .noneMatch(path -> routes.stream().anyMatch(r -> r.mayMeet(path)))));
    List<String> byHand =
        names(policies.stream().filter(p -> p.paths().isEmpty() && !annotated.contains(p.name())));
    String root = context.getContextPath().isEmpty() ? "/" : context.getContextPath();
    if (!astray.isEmpty()) {
      LOG.log(
          WARNING,
          "No resource of %s matches the paths of %s. Paths leave out the context root and include the application path."
              .formatted(root, astray));
    }
    if (!byHand.isEmpty()) {
      LOG.log(
          INFO,
          "Only RateLimiter can meet %s in %s: no annotation names them and they have no paths."
              .formatted(byHand, root));
    }
  }

  private static List<String> names(Stream<Policy> policies) {
    return policies.map(Policy::name).sorted().toList();
  }

  /** Wherever JAX-RS may be mounted. */
  private static Stream<String> bases(ServletContext context, Set<Class<?>> classes) {
    Stream<String> annotated =
        classes.stream()
            .flatMap(type -> Stream.ofNullable(type.getAnnotation(ApplicationPath.class)))
            .map(ApplicationPath::value);
    Stream<String> mapped =
        context.getServletRegistrations().values().stream()
            .flatMap(servlet -> servlet.getMappings().stream())
            .filter(mapping -> mapping.endsWith("/*"));
    List<String> bases =
        Stream.concat(annotated, mapped).map(base -> base.replace("*", "")).distinct().toList();
    return bases.isEmpty() ? Stream.of(ANY_SEGMENTS) : bases.stream();
  }

  private static Stream<Route> routes(String base, List<Operation> resources) {
    return resources.stream()
        .filter(resource -> resource.classPath().isPresent())
        .map(
            resource ->
                new Route(
                    resource.httpMethods(),
                    segments(
                        String.join(
                            "/",
                            base,
                            resource.classPath().orElseThrow(),
                            resource.path().orElse(""),
                            resource.isLocator() ? ANY_SEGMENTS : ""))));
  }

  private static List<String> segments(String template) {
    String glob =
        Template.VARIABLE
            .matcher(template)
            .replaceAll(variable -> variable.group(1) == null ? "*" : ANY_SEGMENTS);
    return Stream.of(glob.split("/")).filter(s -> !s.isEmpty()).map(Template::decode).toList();
  }

  /** Whether one path could match both. In doubt it says yes, so that no warning is false. */
  private static boolean overlap(List<String> one, List<String> other) {
    for (int i = 0; i < Math.max(one.size(), other.size()); i++) {
      String a = i < one.size() ? one.get(i) : "";
      String b = i < other.size() ? other.get(i) : "";
      if (a.contains(ANY_SEGMENTS) || b.contains(ANY_SEGMENTS)) {
        return true;
      }
      if (a.isEmpty() || b.isEmpty() || !(a.equals(b) || a.contains("*") || b.contains("*"))) {
        return false;
      }
    }
    return true;
  }
}
