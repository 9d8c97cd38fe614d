/**
 * The embedded Hazelcast member, and the client that the dashboard uses. No other package sees
 * Hazelcast.
 *
 * <p>A batch goes from {@link dev.weir.internal.cluster.Member#send} to {@code ApplyBatch} on the
 * shard's owner and {@code ReplayBatch} on its backup. Finding peers ({@code PeerJoiner}) and the
 * few messages between members ({@code PeerOperation}) build on Hazelcast's internal interfaces,
 * which is safe because one fixed version is relocated into the jar.
 */
@NullMarked
package dev.weir.internal.cluster;

import org.jspecify.annotations.NullMarked;
