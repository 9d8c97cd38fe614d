package dev.weir.internal.store;

/** The cluster did not answer. It has no stack trace, so that an outage stays cheap. */
public final class UnavailableException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  public UnavailableException(String reason) {
    super(reason);
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
