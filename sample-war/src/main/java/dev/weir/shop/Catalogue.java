package dev.weir.shop;

import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** The products, in memory where a real shop has a database. */
@ApplicationScoped
public class Catalogue {
  private static final List<String> NAMES =
      List.of(
          "Canoe",
          "Compass",
          "Dry bag",
          "Helmet",
          "Kayak",
          "Lantern",
          "Life jacket",
          "Paddle",
          "River map",
          "Rope",
          "Tent",
          "Waders");

  private final Map<String, Product> products = new ConcurrentSkipListMap<>();

  public Catalogue() {
    for (String name : NAMES) {
      String sku = name.toLowerCase(Locale.ROOT).replace(' ', '-');
      products.put(sku, new Product(sku, name, 4900, Instant.EPOCH));
    }
  }

  public List<Product> all() {
    return List.copyOf(products.values());
  }

  public Optional<Product> find(String sku) {
    return Optional.ofNullable(products.get(sku));
  }

  public List<Product> search(String text) {
    String wanted = text.toLowerCase(Locale.ROOT);
    return products.values().stream()
        .filter(product -> product.name().toLowerCase(Locale.ROOT).contains(wanted))
        .toList();
  }

  public void reprice(Product product, int priceCents) {
    products.put(
        product.sku(), new Product(product.sku(), product.name(), priceCents, Instant.now()));
  }
}
