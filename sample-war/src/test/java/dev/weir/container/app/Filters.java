package dev.weir.container.app;

import jakarta.annotation.Priority;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.IOException;
import java.security.Principal;

/** What applications put in front of their resources. */
public final class Filters {
  private Filters() {}

  /** Believes {@code X-User}. Like many, it declares no priority. */
  @Provider
  public static class Authentication implements ContainerRequestFilter {
    @Override
    public void filter(ContainerRequestContext request) {
      String user = request.getHeaderString("X-User");
      if ("impostor".equals(user)) {
        request.abortWith(Response.status(401).build());
      } else if (user != null) {
        request.setSecurityContext(new User(user));
        if (request.getHeaderString("X-Forbidden") != null) {
          request.abortWith(Response.status(403).build());
        }
      }
    }
  }

  record User(String name) implements SecurityContext {
    @Override
    public Principal getUserPrincipal() {
      return () -> name;
    }

    @Override
    public boolean isUserInRole(String role) {
      return name.startsWith(role);
    }

    @Override
    public boolean isSecure() {
      return false;
    }

    @Override
    public String getAuthenticationScheme() {
      return "header";
    }
  }

  @Provider
  @PreMatching
  public static class MethodOverride implements ContainerRequestFilter {
    @Override
    public void filter(ContainerRequestContext request) {
      String method = request.getHeaderString("X-HTTP-Method-Override");
      if (method != null) {
        request.setMethod(method);
      }
    }
  }

  /** Tells in a header whether a body was read. */
  @Provider
  public static class BodyWitness implements ReaderInterceptor, ContainerResponseFilter {
    @Override
    public Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
      context.setProperty("read", true);
      return context.proceed();
    }

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
      response.getHeaders().putSingle("X-Body-Read", request.getProperty("read") != null);
    }
  }

  abstract static class Cors implements ContainerResponseFilter {
    private final String origin;

    Cors(String origin) {
      this.origin = origin;
    }

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
      if (origin.equals(request.getHeaderString("Origin"))) {
        response.getHeaders().putSingle("Access-Control-Allow-Origin", origin);
        response.getHeaders().putSingle("Access-Control-Expose-Headers", "ETag");
      }
    }
  }

  @Provider
  @Priority(Priorities.USER)
  public static class EarlyCors extends Cors implements ContainerResponseFilter {
    public EarlyCors() {
      super("https://early.example");
    }
  }

  @Provider
  @Priority(0)
  public static class LateCors extends Cors implements ContainerResponseFilter {
    public LateCors() {
      super("https://late.example");
    }
  }

  @WebFilter(urlPatterns = "/*", asyncSupported = true)
  public static class ServletCors extends HttpFilter {
    @Override
    protected void doFilter(
        HttpServletRequest request, HttpServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      if ("https://servlet.example".equals(request.getHeader("Origin"))) {
        response.setHeader("Access-Control-Allow-Origin", "https://servlet.example");
        response.setHeader("Access-Control-Expose-Headers", "ETag");
      }
      chain.doFilter(request, response);
    }
  }
}
