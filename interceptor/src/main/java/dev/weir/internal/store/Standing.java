package dev.weir.internal.store;

/**
 * A key's present usage, whatever its limit.
 *
 * @param bannedNanos how long its ban still lasts; zero if it has none
 */
public record Standing(long used, long inFlight, long bannedNanos) {}
