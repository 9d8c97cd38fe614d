/** Runs real servers as child processes, on loopback and free ports. Start at {@link Server}. */
@NullMarked
package dev.weir.harness;

import org.jspecify.annotations.NullMarked;
