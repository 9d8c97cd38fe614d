package dev.weir.shop;

import dev.weir.RateLimit;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;

/** Open to all. The limit on the class is one allowance per caller for both methods. */
@ApplicationScoped
@Path("catalogue")
@Produces(MediaType.APPLICATION_JSON)
@RateLimit(name = "catalogue", value = "60/min")
public class CatalogueResource {
  @Inject Catalogue catalogue;

  @GET
  public List<Product> list() {
    return catalogue.all();
  }

  @GET
  @Path("{sku}")
  public Product find(@PathParam("sku") String sku) {
    return catalogue.find(sku).orElseThrow(NotFoundException::new);
  }
}
