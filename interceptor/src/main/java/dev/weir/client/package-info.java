/** The caller's side of a rate limit: start at {@link dev.weir.client.Backoff}. */
@NullMarked
package dev.weir.client;

import org.jspecify.annotations.NullMarked;
