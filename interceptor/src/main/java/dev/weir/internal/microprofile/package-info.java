/**
 * Metrics, health, OpenAPI and CDI events. A class that names an API which a server may lack is
 * loaded only once {@link dev.weir.internal.microprofile.OptionalApi} has found it.
 */
@NullMarked
package dev.weir.internal.microprofile;

import org.jspecify.annotations.NullMarked;
