package dev.weir.internal.store;

/**
 * Who sent a command, and when it runs.
 *
 * @param now nanoseconds since the epoch, never earlier than for the command before
 */
record Context(long node, long now, Capacity capacity) {}
