package dev.weir.internal.algorithm;

/**
 * Identifies a take, so that its refund returns only what has not come back by itself.
 *
 * @param mark where the meter put the permits; only the meter can read it
 */
public record Stamp(long takenAtNanos, long mark) {}
