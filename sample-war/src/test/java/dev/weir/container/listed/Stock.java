package dev.weir.container.listed;

import dev.weir.RateLimit;
import jakarta.ejb.Stateless;

/** A limited EJB below a resource. */
@Stateless
public class Stock {
  @RateLimit(value = "1/min", key = "header:X-Key")
  public String count() {
    return "ok";
  }
}
