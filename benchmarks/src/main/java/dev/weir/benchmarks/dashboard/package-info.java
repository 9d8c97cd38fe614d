/** What the dashboard costs and how quickly it shows a call, under a flood of keys. */
@NullMarked
package dev.weir.benchmarks.dashboard;

import org.jspecify.annotations.NullMarked;
