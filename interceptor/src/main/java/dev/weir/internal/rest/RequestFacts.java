package dev.weir.internal.rest;

import dev.weir.KeyResolver;
import dev.weir.internal.cdi.Limits;
import dev.weir.internal.key.CallFacts;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.security.Principal;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A request as its resource will see it, after the application's filters have had their say.
 *
 * @param rest null below a plain servlet
 */
record RequestFacts(
    Limits limits,
    HttpServletRequest servlet,
    @Nullable ContainerRequestContext rest,
    List<@Nullable Object> arguments)
    implements CallFacts {

  @Override
  public List<String> headers(String name) {
    return rest == null
        ? Collections.list(servlet.getHeaders(name))
        : orNone(rest.getHeaders().get(name));
  }

  @Override
  public List<String> query(String name) {
    if (rest != null) {
      return orNone(rest.getUriInfo().getQueryParameters().get(name));
    }
    String[] values = servlet.getParameterValues(name);
    return values == null ? List.of() : List.of(values);
  }

  @Override
  public List<String> pathParameters(String name) {
    return rest == null ? List.of() : orNone(rest.getUriInfo().getPathParameters().get(name));
  }

  @Override
  public @Nullable String peer() {
    return servlet.getRemoteAddr();
  }

  @Override
  public @Nullable String user() {
    Principal principal = principal();
    return principal == null ? null : principal.getName();
  }

  @Override
  public boolean hasRole(String role) {
    return rest == null ? servlet.isUserInRole(role) : rest.getSecurityContext().isUserInRole(role);
  }

  @Override
  public List<String> claims(String name) {
    List<String> claims = Claims.of(principal(), name);
    // A filter of the application may have put a principal of its own in front of the token.
    return claims.isEmpty() ? Claims.of(servlet.getUserPrincipal(), name) : claims;
  }

  @Override
  public @Nullable KeyResolver resolver(String name) {
    return limits.resolver(name);
  }

  private @Nullable Principal principal() {
    return rest == null ? servlet.getUserPrincipal() : rest.getSecurityContext().getUserPrincipal();
  }

  private static List<String> orNone(@Nullable List<String> values) {
    return Objects.requireNonNullElse(values, List.of());
  }
}
