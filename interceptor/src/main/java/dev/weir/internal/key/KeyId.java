package dev.weir.internal.key;

/**
 * A keyed 128-bit hash of a policy's name and a key: all that the cluster knows of either.
 *
 * @param high of the key alone, so that all its counters have one owner
 */
public record KeyId(long high, long low) {}
