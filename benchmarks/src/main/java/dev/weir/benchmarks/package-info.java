/** Measures Weir, beside Bucket4j where they do the same job. */
@NullMarked
package dev.weir.benchmarks;

import org.jspecify.annotations.NullMarked;
