package dev.weir.internal.monitor;

/**
 * A node's latest word: how it is, and how far its frames go.
 *
 * @param tick the number of its latest tick
 * @param atMillis when that tick ended, in cluster time
 * @param failing whether it follows {@code on-failure} for some keys
 * @param rulesDigest changes when its rules do
 */
public record Head(
    long node,
    String address,
    long tick,
    long atMillis,
    long keysHeld,
    boolean failing,
    int rulesDigest) {}
