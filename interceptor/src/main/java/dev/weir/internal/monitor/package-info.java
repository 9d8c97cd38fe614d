/**
 * Usage on its way to the dashboard: each node's {@link dev.weir.internal.monitor.Publisher} writes
 * it to the cluster, and a {@link dev.weir.internal.monitor.Monitor} reads it and acts on it.
 */
@NullMarked
package dev.weir.internal.monitor;

import org.jspecify.annotations.NullMarked;
