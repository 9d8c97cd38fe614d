package dev.weir.container.plain;

import dev.weir.RateLimit;
import dev.weir.RateLimitExceededException;
import dev.weir.RateLimiter;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.time.Instant;
import java.util.Map;

/** An application with no bean at all, and its own answer to a refusal. */
@ApplicationPath("api")
public class PlainApi extends Application {
  @Path("ping")
  public static class Ping {
    @GET
    @RateLimit(value = "2/min", key = "header:X-Key")
    public String ping() {
      return "pong";
    }

    @GET
    @Path("unmapped")
    @RateLimit(value = "2/min", key = "header:X-Key")
    public String unmapped() {
      throw new IllegalStateException("Thrown on purpose");
    }

    @GET
    @Path("thrown")
    public String thrown() {
      try (RateLimiter own =
          RateLimiter.inMemory(Map.of("ratelimit.policy.own.rate", "1/min"), Instant::now)) {
        own.acquire("own", "key").close();
        own.acquire("own", "key").close();
        return "pong";
      }
    }
  }

  @Provider
  public static class Apology implements ExceptionMapper<RateLimitExceededException> {
    @Override
    public Response toResponse(RateLimitExceededException refusal) {
      return Response.status(429)
          .type("text/plain")
          .entity("Sorry: " + refusal.violatedPolicies())
          .build();
    }
  }
}
