package dev.weir.internal.node;

/**
 * How a node is doing.
 *
 * @param nodes the members that it sees, itself included
 * @param keysHeld the keys that it owns
 * @param failing whether {@code on-failure} is deciding for any keys
 */
public record NodeStatus(int nodes, long keysHeld, boolean failing) {}
