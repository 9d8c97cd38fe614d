package dev.weir.shop;

import dev.weir.RateLimit;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** Made for partners' programs, which poll it, so its window is short. */
@ApplicationScoped
@Path("stock")
@Produces(MediaType.APPLICATION_JSON)
public class StockResource {
  @Inject Catalogue catalogue;

  public record Stock(String sku, boolean available) {}

  @GET
  @Path("{sku}")
  @RateLimit(name = "stock", value = "20/s")
  public Stock check(@PathParam("sku") String sku) {
    return new Stock(sku, catalogue.find(sku).isPresent());
  }
}
