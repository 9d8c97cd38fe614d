package dev.weir.internal.key;

/** A keyed 128-bit hash of a policy's name and a key: all that the cluster knows of either. */
public record KeyId(long high, long low) {}
