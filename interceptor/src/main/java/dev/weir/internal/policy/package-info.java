/** Policies and settings as immutable values. */
@NullMarked
package dev.weir.internal.policy;

import org.jspecify.annotations.NullMarked;
