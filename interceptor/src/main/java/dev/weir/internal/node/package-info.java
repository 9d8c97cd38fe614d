/** One running limiter: puts the parts together, and starts and stops them. */
@NullMarked
package dev.weir.internal.node;

import org.jspecify.annotations.NullMarked;
