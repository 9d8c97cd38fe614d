package dev.weir.internal.microprofile;

import dev.weir.internal.cdi.Operation;
import dev.weir.internal.config.Declaration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the annotations behind an operation of an OpenAPI document, which names no Java method. */
final class Routes {
  private static final Pattern VARIABLE = Pattern.compile("\\{(?:[^{}]|\\{[^{}]*})*}");

  /** A resource method, or a locator on the way to one, with all the limits up to there. */
  private record Route(List<String> segments, List<Declaration> limits, List<Operation> steps) {
    Route then(Operation step) {
      return new Route(
          concat(segments, Routes.segments(step.path().orElse(""))),
          concat(limits, step.declarations()),
          concat(steps, List.of(step)));
    }

    Operation last() {
      return steps.get(steps.size() - 1);
    }

    /** The document's path starts with the application's, which may be set in a descriptor. */
    boolean ends(List<String> path) {
      int start = path.size() - segments.size();
      return start >= 0 && path.subList(start, path.size()).equals(segments);
    }
  }

  private final List<Route> routes = new ArrayList<>();

  Routes(List<Operation> resources) {
    for (Operation resource : resources) {
      resource
          .classPath()
          .ifPresent(path -> add(new Route(segments(path), List.of(), List.of()).then(resource)));
    }
  }

  /** Those of the longest route that fits, and of its like for other media types. */
  List<Declaration> limits(String httpMethod, String path) {
    List<String> segments = segments(path);
    List<Route> fitting =
        routes.stream()
            .filter(
                route -> route.last().httpMethods().contains(httpMethod) && route.ends(segments))
            .sorted(Comparator.comparingInt(route -> -route.segments().size()))
            .toList();
    return fitting.stream()
        .takeWhile(route -> route.segments().equals(fitting.get(0).segments()))
        .flatMap(route -> route.limits().stream())
        .toList();
  }

  /** With every variable written {@code {}}, since a document drops its expression. */
  static List<String> segments(String template) {
    return Stream.of(VARIABLE.matcher(template).replaceAll("{}").split("/"))
        .filter(segment -> !segment.isEmpty())
        .toList();
  }

  private void add(Route route) {
    if (!route.last().isLocator()) {
      routes.add(route);
      return;
    }
    for (Operation next : Operation.allOf(route.last().method().getReturnType())) {
      // A locator may lead back to itself.
      if (next.isResource()
          && route.steps().stream().noneMatch(step -> step.method().equals(next.method()))) {
        add(route.then(next));
      }
    }
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
