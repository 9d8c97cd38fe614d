package dev.weir.internal.algorithm;

import dev.weir.Algorithm;

/** A call passes while the bucket's level stays within the burst. */
final class TokenBucket extends Bucket {
  TokenBucket(long windowNanos) {
    super(windowNanos);
  }

  @Override
  public Algorithm algorithm() {
    return Algorithm.TOKEN_BUCKET;
  }

  @Override
  boolean hasQueue(Rule rule) {
    return used > rule.burst();
  }
}
