/** One call and its policies: all or nothing, from a node's memory where that is exact. */
@NullMarked
package dev.weir.internal.engine;

import org.jspecify.annotations.NullMarked;
