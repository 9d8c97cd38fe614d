package dev.weir.internal.store;

/**
 * What is left of a key's allowance.
 *
 * @param remaining permits, counting those out on lease as unspent
 * @param resetNanos until {@code remaining} next rises
 */
public record Level(long remaining, long resetNanos, int freeSlots) {}
