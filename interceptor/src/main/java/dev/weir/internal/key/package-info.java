/** Who is counted: from a call to its keys. */
@NullMarked
package dev.weir.internal.key;

import org.jspecify.annotations.NullMarked;
