/** From annotations and properties to a valid configuration, or to the list of its faults. */
@NullMarked
package dev.weir.internal.config;

import org.jspecify.annotations.NullMarked;
