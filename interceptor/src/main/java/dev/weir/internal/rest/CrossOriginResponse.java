package dev.weir.internal.rest;

import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a script read the rate limit headers, whenever the application's CORS filter sets its own
 * list. That grants nothing by itself: a browser shows no answer to an origin that is not allowed.
 */
final class CrossOriginResponse extends HttpServletResponseWrapper {
  private static final String EXPOSE = "Access-Control-Expose-Headers";

  private @Nullable String exposed;

  CrossOriginResponse(HttpServletResponse response) {
    super(response);
  }

  /** Adds a comma-separated list of header names to what the application exposes. */
  void expose(String names) {
    exposed = names;
    merge(EXPOSE);
  }

  @Override
  public void setHeader(String name, String value) {
    super.setHeader(name, value);
    merge(name);
  }

  @Override
  public void addHeader(String name, String value) {
    super.addHeader(name, value);
    merge(name);
  }

  private void merge(String changed) {
    if (exposed != null && EXPOSE.equalsIgnoreCase(changed)) {
      super.setHeader(
          EXPOSE,
          Stream.concat(getHeaders(EXPOSE).stream(), Stream.of(exposed))
              .flatMap(list -> Stream.of(list.split(",")))
              .map(String::strip)
              .distinct()
              .collect(Collectors.joining(", ")));
    }
  }
}
