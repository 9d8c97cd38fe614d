package dev.weir.benchmarks;

/** One decision. */
@FunctionalInterface
public interface Call {
  /** The permits that remain if it passed; negative if it was refused. */
  long make();
}
