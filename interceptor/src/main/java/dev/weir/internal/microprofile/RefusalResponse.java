package dev.weir.internal.microprofile;

import static java.util.stream.Collectors.joining;
import static org.eclipse.microprofile.openapi.models.media.Schema.SchemaType.ARRAY;
import static org.eclipse.microprofile.openapi.models.media.Schema.SchemaType.INTEGER;
import static org.eclipse.microprofile.openapi.models.media.Schema.SchemaType.OBJECT;
import static org.eclipse.microprofile.openapi.models.media.Schema.SchemaType.STRING;

import dev.weir.internal.policy.HeaderFamily;
import dev.weir.internal.policy.Policy;
import dev.weir.internal.policy.ResetHeader;
import dev.weir.internal.policy.Settings;
import java.util.List;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;

/** The 429 answer in the terms of OpenAPI. It names the policies, but not their rates or keys. */
final class RefusalResponse {
  private static final String STATUS = "429";

  private RefusalResponse() {}

  /** A 429 that the application has described keeps its words, and gains the missing headers. */
  static void addTo(Operation operation, List<Policy> policies, Settings settings) {
    if (policies.isEmpty()) {
      return;
    }
    if (operation.getResponses() == null) {
      operation.setResponses(OASFactory.createAPIResponses());
    }
    if (!operation.getResponses().hasAPIResponse(STATUS)) {
      String names = policies.stream().map(Policy::name).sorted().collect(joining(", "));
      operation
          .getResponses()
          .addAPIResponse(
              STATUS,
              OASFactory.createAPIResponse()
                  .description("Too Many Requests. Limited by: " + names)
                  .content(problem()));
    }
    APIResponse response = operation.getResponses().getAPIResponse(STATUS);
    if (response.getRef() == null) {
      addHeaders(response, settings);
    }
  }

  private static void addHeaders(APIResponse response, Settings settings) {
    add(response, "Retry-After", INTEGER, "Seconds to wait before trying again");
    if (settings.headers().contains(HeaderFamily.X_RATELIMIT)) {
      add(response, "X-RateLimit-Limit", INTEGER, "The size of the allowance");
      add(response, "X-RateLimit-Remaining", INTEGER, "What is left of the allowance");
      add(
          response,
          "X-RateLimit-Reset",
          INTEGER,
          settings.resetHeader() == ResetHeader.EPOCH
              ? "When the allowance has room again, in seconds since 1970"
              : "Seconds until the allowance has room again");
    }
    if (settings.headers().contains(HeaderFamily.IETF)) {
      add(response, "RateLimit-Policy", STRING, "Each policy's quota (q) and window (w)");
      add(response, "RateLimit", STRING, "What is left (r), and the seconds until it rises (t)");
    }
  }

  private static void add(APIResponse response, String header, SchemaType type, String meaning) {
    if (response.getHeaders() == null
        || response.getHeaders().keySet().stream().noneMatch(header::equalsIgnoreCase)) {
      response.addHeader(header, OASFactory.createHeader().description(meaning).schema(of(type)));
    }
  }

  private static Content problem() {
    Schema problem =
        of(OBJECT)
            .addProperty("type", of(STRING).format("uri"))
            .addProperty("title", of(STRING))
            .addProperty("status", of(INTEGER))
            .addProperty("detail", of(STRING))
            .addProperty("violated-policies", of(ARRAY).items(of(STRING)));
    return OASFactory.createContent()
        .addMediaType("application/problem+json", OASFactory.createMediaType().schema(problem));
  }

  /** MicroProfile OpenAPI 4 replaced {@code setType(SchemaType)} with {@code addType}. */
  private static Schema of(SchemaType type) {
    Schema schema = OASFactory.createSchema();
    try {
      boolean several = Schema.class.getMethod("getType").getReturnType() == List.class;
      Schema.class
          .getMethod(several ? "addType" : "setType", SchemaType.class)
          .invoke(schema, type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Unknown version of MicroProfile OpenAPI", e);
    }
    return schema;
  }
}
