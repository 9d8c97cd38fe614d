/** The arithmetic of the four algorithms. No clock, thread or I/O: time is an argument. */
@NullMarked
package dev.weir.internal.algorithm;

import org.jspecify.annotations.NullMarked;
