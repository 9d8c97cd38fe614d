package dev.weir.internal.cdi;

import dev.weir.RateLimitExceededException;
import java.util.concurrent.CompletionException;

/**
 * How the stage of a refused call fails. Dependent stages wrap any other exception in a plain
 * {@link CompletionException}, which Jersey gives to an application's catch-all mapper. This one
 * they pass on as it is, so it can have a mapper of its own.
 */
public final class RefusedStage extends CompletionException {
  private static final long serialVersionUID = 1;

  private final RateLimitExceededException refusal;

  RefusedStage(RateLimitExceededException refusal) {
    super(refusal);
    this.refusal = refusal;
  }

  public RateLimitExceededException refusal() {
    return refusal;
  }

  /** Leaves out the stack trace, so that a flood stays cheap. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
