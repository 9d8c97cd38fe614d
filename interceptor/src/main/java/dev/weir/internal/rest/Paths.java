package dev.weir.internal.rest;

import dev.weir.internal.cdi.Rules;
import dev.weir.internal.policy.Policy;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.MappingMatch;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.PathSegment;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/**
 * Finds a request's path policies. The path is the one that the servlet container and JAX-RS have
 * matched, not the one that was sent, so whatever spelling reaches a resource meets its policies.
 */
final class Paths {
  private Paths() {}

  static List<Policy> policies(
      Rules rules, HttpServletRequest servlet, ContainerRequestContext request) {
    if (rules.paths().isEmpty()) {
      return List.of();
    }
    List<String> segments = new ArrayList<>();
    if (servlet.getPathInfo() != null
        || servlet.getHttpServletMapping().getMappingMatch() == MappingMatch.PATH) {
      for (var mount = new StringTokenizer(servlet.getServletPath(), "/");
          mount.hasMoreTokens(); ) {
        segments.add(mount.nextToken());
      }
    }
    for (PathSegment segment : request.getUriInfo().getPathSegments()) {
      segments.add(segment.getPath());
    }
    return rules.paths().match(request.getMethod(), segments);
  }
}
