package dev.weir.internal.rest;

import dev.weir.internal.engine.Admission;
import jakarta.annotation.Priority;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stops a request that a stage refuses, before its body is read. */
public abstract class Gate implements ContainerRequestFilter {
  private final Stage stage;
  private final Refusals refusals;

  Gate(Stage stage, Refusals refusals) {
    this.stage = stage;
    this.refusals = refusals;
  }

  final void pass(Exchange exchange, ContainerRequestContext request) {
    Admission refusal = exchange.pay(stage, List.of());
    if (refusal != null) {
      request.abortWith(refusals.answer(refusal));
    }
  }

  /** Comes before the application's filters. */
  @Priority(1)
  public static final class Outer extends Gate {
    private final Class<?> resource;
    private final Method method;
    private volatile @Nullable Endpoint endpoint;

    Outer(Class<?> resource, Method method, Refusals refusals) {
      super(Stage.ANONYMOUS, refusals);
      this.resource = resource;
      this.method = method;
    }

    @Override
    public void filter(ContainerRequestContext request) {
      Exchange exchange = Exchange.of(request);
      Endpoint known = endpoint;
      if (known == null) {
        known = new Endpoint(exchange.limits(), resource, method);
        endpoint = known;
      }
      known.route(exchange, request);
      pass(exchange, request);
    }
  }

  /** Comes after them all, since many an authentication filter declares no priority. */
  @Priority(Integer.MAX_VALUE)
  public static final class Inner extends Gate {
    Inner(Refusals refusals) {
      super(Stage.IDENTIFIED, refusals);
    }

    @Override
    public void filter(ContainerRequestContext request) {
      pass(Exchange.of(request), request);
    }
  }
}
