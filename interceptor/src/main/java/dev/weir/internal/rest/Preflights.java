package dev.weir.internal.rest;

import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.container.ContainerRequestContext;

/** Recognises what a browser sends before a cross-origin request. */
final class Preflights {
  private Preflights() {}

  /** Judged after any filter has overridden the method. A browser's preflight has no body. */
  static boolean is(ContainerRequestContext request) {
    if (!request.getMethod().equals(HttpMethod.OPTIONS)) {
      return false;
    }
    String length = request.getHeaderString("Content-Length");
    return request.getHeaderString("Origin") != null
        && request.getHeaderString("Access-Control-Request-Method") != null
        && request.getHeaderString("Transfer-Encoding") == null
        && (length == null || length.equals("0"));
  }
}
