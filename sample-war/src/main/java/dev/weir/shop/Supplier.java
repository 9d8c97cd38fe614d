package dev.weir.shop;

import dev.weir.Algorithm;
import dev.weir.RateLimit;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.ThreadLocalRandom;

/** A supplier whose terms allow ten calls a second, however many nodes the shop runs. */
@ApplicationScoped
public class Supplier {
  /** Waits for its turn. A real shop calls the supplier's API here. */
  @RateLimit(name = "supplier", value = "10/s", key = "global", algorithm = Algorithm.LEAKY_BUCKET)
  public int quoteCents(String sku) {
    return 500 * sku.length() + ThreadLocalRandom.current().nextInt(100);
  }
}
