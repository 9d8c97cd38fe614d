/**
 * Limits requests to JAX-RS resources and writes the HTTP answers. A request passes {@link
 * dev.weir.internal.rest.ExchangeFilter}, the two {@link dev.weir.internal.rest.Gate}s of its
 * endpoint, its resource method and {@link dev.weir.internal.rest.AnswerFilter}.
 */
@NullMarked
package dev.weir.internal.rest;

import org.jspecify.annotations.NullMarked;
