package dev.weir.shop;

import jakarta.ejb.Schedule;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;

/** Runs on every node at once. The loop needs no pacing of its own: {@link Supplier} has it. */
@Stateless
public class PriceUpdates {
  @Inject Catalogue catalogue;
  @Inject Supplier supplier;

  @Schedule(hour = "*", minute = "*", second = "*/5", persistent = false)
  public void update() {
    for (Product product : catalogue.all()) {
      catalogue.reprice(product, supplier.quoteCents(product.sku()));
    }
  }
}
