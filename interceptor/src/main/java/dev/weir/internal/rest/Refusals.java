package dev.weir.internal.rest;

import dev.weir.Decision;
import dev.weir.RateLimitExceededException;
import dev.weir.internal.cdi.RefusedStage;
import jakarta.annotation.Priority;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Providers;
import java.time.Duration;
import java.util.List;

/** Turns refusals into answers. As a mapper it ranks last, so that the application's own wins. */
@Priority(Integer.MAX_VALUE)
public final class Refusals implements ExceptionMapper<RateLimitExceededException> {
  @Context Providers providers;
  @Context HttpServletRequest request;

  private volatile boolean unrivalled;

  /** The answer to a refusal at a gate, for which nothing is thrown. */
  Response answer(Decision refusal) {
    return unrivalled ? Problem.of(refusal) : map(new RateLimitExceededException(refusal));
  }

  @Override
  public Response toResponse(RateLimitExceededException refusal) {
    note(refusal);
    return Problem.of(decisionOf(refusal));
  }

  private Response map(RateLimitExceededException refusal) {
    var mapper = providers.getExceptionMapper(RateLimitExceededException.class);
    unrivalled = mapper instanceof Refusals;
    return mapper.toResponse(refusal);
  }

  /** A refusal on another thread than the request's is not known to the exchange yet. */
  private void note(RateLimitExceededException refusal) {
    if (request.getAttribute(Exchange.ATTRIBUTE) instanceof Exchange exchange) {
      exchange.refusedBy(decisionOf(refusal));
    }
  }

  private static Decision decisionOf(RateLimitExceededException refusal) {
    Decision decision = refusal.decision();
    return decision != null
        ? decision
        : new Remote(refusal.retryAfter(), refusal.violatedPolicies());
  }

  /** What is left of a refusal that a remote EJB has thrown. */
  private record Remote(Duration retryAfter, List<String> violatedPolicies) implements Decision {
    @Override
    public boolean allowed() {
      return false;
    }

    @Override
    public long remaining() {
      return 0;
    }

    @Override
    public void refund() {}

    @Override
    public void close() {}
  }

  /** Answers a failed stage as its refusal. */
  public static final class OfStage implements ExceptionMapper<RefusedStage> {
    private final Refusals refusals;

    OfStage(Refusals refusals) {
      this.refusals = refusals;
    }

    @Override
    public Response toResponse(RefusedStage stage) {
      refusals.note(stage.refusal());
      return refusals.map(stage.refusal());
    }
  }
}
