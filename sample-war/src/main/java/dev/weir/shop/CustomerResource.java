package dev.weir.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.RateLimit;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What customers pay for. The policies {@code plan}, {@code tenant} and {@code everyone} cover
 * these paths from the properties; the annotations add what is particular to a method.
 */
@ApplicationScoped
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed("customer")
public class CustomerResource {
  @Inject Catalogue catalogue;

  public record Order(int number, String sku, int priceCents) {}

  @GET
  @Path("orders")
  public List<Order> recentOrders() {
    return orders().limit(5).toList();
  }

  @GET
  @Path("search")
  @RateLimit(name = "plan", cost = 5)
  @RateLimit(name = "tenant", cost = 5)
  public List<Product> search(@QueryParam("q") @DefaultValue("") String text) {
    return catalogue.search(text);
  }

  /** Holds its slot until the last row has been sent, or the caller has gone. */
  @GET
  @Path("export")
  @Produces("text/csv")
  @RateLimit(name = "exports", concurrency = 2, key = "claim:tenant")
  public StreamingOutput export() {
    return body -> {
      var csv = new BufferedWriter(new OutputStreamWriter(body, UTF_8));
      csv.write("number,sku,price_cents\r\n");
      for (var rows = orders().iterator(); rows.hasNext(); ) {
        Order order = rows.next();
        csv.write(order.number() + "," + order.sku() + "," + order.priceCents() + "\r\n");
      }
      csv.flush();
    };
  }

  /** A long, made-up order history. */
  private Stream<Order> orders() {
    List<Product> products = catalogue.all();
    return IntStream.rangeClosed(1, 5_000_000)
        .mapToObj(
            number -> {
              Product product = products.get(number % products.size());
              return new Order(number, product.sku(), product.priceCents());
            });
  }
}
