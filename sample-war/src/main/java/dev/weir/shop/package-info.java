/**
 * A small shop API to copy from. Its limits are the {@code @RateLimit} annotations here and the
 * properties in {@code META-INF/microprofile-config.properties}.
 */
@NullMarked
package dev.weir.shop;

import org.jspecify.annotations.NullMarked;
