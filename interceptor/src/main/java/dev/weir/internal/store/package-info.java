/** The counters, the commands that change them, and the way to their owner. */
@NullMarked
package dev.weir.internal.store;

import org.jspecify.annotations.NullMarked;
