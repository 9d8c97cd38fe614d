/** The application that the HTTP benchmark deploys. */
@NullMarked
package dev.weir.benchmarks.web;

import org.jspecify.annotations.NullMarked;
