package dev.weir.internal.engine;

/** How much longer one call may wait for the cluster, all its policies together. */
final class Budget {
  long nanos;

  Budget(long nanos) {
    this.nanos = nanos;
  }
}
