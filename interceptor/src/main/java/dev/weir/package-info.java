/** Rate limits that hold across all nodes: start at {@link dev.weir.RateLimit}. */
@NullMarked
package dev.weir;

import org.jspecify.annotations.NullMarked;
