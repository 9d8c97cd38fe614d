package dev.weir.benchmarks.web;

import dev.weir.RateLimit;
import jakarta.enterprise.context.ApplicationScoped;

/** A bean that does nothing, so that a call's time is the interceptor's. */
@ApplicationScoped
public class Service {
  public void free() {}

  @RateLimit(name = "global")
  public void shared() {}

  @RateLimit(value = "6000000000/min", key = "arg:0")
  public void keyed(String customer) {}
}
