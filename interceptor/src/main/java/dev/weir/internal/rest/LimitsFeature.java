package dev.weir.internal.rest;

import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;

/**
 * Adds the filters and mappers. JAX-RS finds it as a service, which unlike {@code @Provider} also
 * works in an application that lists its classes.
 */
public final class LimitsFeature implements Feature {
  @Override
  public boolean configure(FeatureContext context) {
    if (context.getConfiguration().getRuntimeType() != RuntimeType.SERVER) {
      return false;
    }
    var refusals = new Refusals();
    context.register(refusals);
    context.register(new Refusals.OfStage(refusals));
    context.register(new AnswerFilter(refusals));
    context.register(new Gates(refusals));
    return true;
  }

  /** Every method gets its gates, because a change of configuration may limit any. */
  public static final class Gates implements DynamicFeature {
    private final Refusals refusals;

    Gates(Refusals refusals) {
      this.refusals = refusals;
    }

    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
      context.register(
          new Gate.Outer(resource.getResourceClass(), resource.getResourceMethod(), refusals));
      context.register(new Gate.Inner(refusals));
    }
  }
}
