package dev.weir.container.app;

import dev.weir.RateLimit;
import jakarta.ejb.Stateless;

/** An EJB with one allowance for all calls. */
@Stateless
public class Supplier {
  @RateLimit(value = "2/h", key = "global")
  public void ask() {}
}
