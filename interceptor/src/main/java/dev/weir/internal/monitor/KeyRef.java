package dev.weir.internal.monitor;

import dev.weir.internal.key.KeyId;

/**
 * A key as an operator knows it.
 *
 * @param label masked if the key may be a secret
 */
public record KeyRef(String policy, KeyId id, String label) {}
