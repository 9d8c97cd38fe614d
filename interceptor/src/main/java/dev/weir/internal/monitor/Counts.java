package dev.weir.internal.monitor;

/**
 * Calls by what became of them.
 *
 * @param wouldRefuse calls that passed only because of shadow mode; not part of {@code allowed}
 */
public record Counts(long allowed, long refused, long wouldRefuse) {
  public static final Counts NONE = new Counts(0, 0, 0);

  public Counts plus(Counts other) {
    return new Counts(
        allowed + other.allowed, refused + other.refused, wouldRefuse + other.wouldRefuse);
  }

  public long total() {
    return allowed + overLimit();
  }

  /** The calls that were refused, or would have been. */
  public long overLimit() {
    return refused + wouldRefuse;
  }
}
