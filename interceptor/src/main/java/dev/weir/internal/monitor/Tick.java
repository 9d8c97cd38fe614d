package dev.weir.internal.monitor;

import java.util.Map;

/**
 * One node's exact totals for about a second, in cluster time.
 *
 * @param policies by name; those without calls are left out
 * @param remoteNanos the time that the remote decisions took together
 */
public record Tick(
    long startMillis,
    long endMillis,
    Map<String, Counts> policies,
    long localDecisions,
    long remoteDecisions,
    long remoteNanos) {}
