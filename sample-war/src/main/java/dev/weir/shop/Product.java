package dev.weir.shop;

import java.time.Instant;

/** Something for sale, at the price that the supplier quoted last. */
public record Product(String sku, String name, int priceCents, Instant quotedAt) {}
