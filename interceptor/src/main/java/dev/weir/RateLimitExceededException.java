package dev.weir;

import jakarta.ejb.ApplicationException;
import java.time.Duration;
import java.util.List;

/**
 * Thrown when a call is refused. Below a JAX-RS resource it becomes a 429 answer. To EJBs it is an
 * application exception, so it neither discards the bean nor rolls back the transaction.
 */
@ApplicationException
public final class RateLimitExceededException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Duration retryAfter;
  private final List<String> violatedPolicies;
  private final transient Decision decision;

  /** Reports a decision that refused. It has no stack trace, so that a flood stays cheap. */
  public RateLimitExceededException(Decision decision) {
    super(null, null, true, false);
    this.retryAfter = decision.retryAfter();
    this.violatedPolicies = List.copyOf(decision.violatedPolicies());
    this.decision = decision;
  }

  /** How long until the policies that refused have room. */
  public Duration retryAfter() {
    return retryAfter;
  }

  /** The names of the policies that refused. */
  public List<String> violatedPolicies() {
    return violatedPolicies;
  }

  /** The decision that refused. It does not survive serialization. */
  public Decision decision() {
    return decision;
  }

  @Override
  public String getMessage() {
    return "Rate limit exceeded: " + violatedPolicies + ", retry after " + retryAfter;
  }
}
