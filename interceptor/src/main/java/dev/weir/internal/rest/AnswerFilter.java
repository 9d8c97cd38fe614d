package dev.weir.internal.rest;

import dev.weir.Decision;
import dev.weir.internal.cdi.Rules;
import dev.weir.internal.engine.Admission;
import dev.weir.internal.policy.Policy;
import jakarta.annotation.Priority;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.stream.Stream;

/**
 * Settles a request before its answer leaves, so that the caller's next request finds the permits
 * and slots that this one gave back. It runs after the application's filters, on the final status.
 */
@Priority(1)
public final class AnswerFilter implements ContainerResponseFilter {
  private final Refusals refusals;

  AnswerFilter(Refusals refusals) {
    this.refusals = refusals;
  }

  @Override
  public void filter(ContainerRequestContext request, ContainerResponseContext response) {
    Exchange exchange = Exchange.of(request);
    if (!exchange.routed()) {
      exchange.route(request, null, Preflights.is(request) ? null : planByPath(exchange, request));
    }
    // An answer that came before a gate, such as a 403 or a 404, is paid for now. After a 401 there
    // is nobody to charge for the policies that need an identity.
    Admission late =
        exchange.pay(response.getStatus() == 401 ? Stage.ANONYMOUS : Stage.IDENTIFIED, List.of());
    if (late != null) {
      replace(response, refusals.answer(late));
    }

    int status = response.getStatus();
    Decision refusal = exchange.refusalShownBy(status);
    exchange.answer(status, refusal);
    if (refusal != null) {
      response
          .getHeaders()
          .putSingle(HttpHeaders.RETRY_AFTER, Long.toString(Fields.retryAfter(refusal)));
      response.getHeaders().putSingle(HttpHeaders.CACHE_CONTROL, "no-store");
    }
    if (!exchange.holdsSlot() || !Streams.endLater(response, () -> exchange.end(status))) {
      exchange.end(status);
    }
  }

  private static Plan planByPath(Exchange exchange, ContainerRequestContext request) {
    Rules rules = exchange.limits().rules();
    List<Policy> policies = Paths.policies(rules, exchange.request(), request);
    return Plan.of(rules, Stream.empty(), policies, true);
  }

  private static void replace(ContainerResponseContext response, Response refusal) {
    response.setStatus(refusal.getStatus());
    response.getHeaders().remove(HttpHeaders.CONTENT_LENGTH);
    response.setEntity(refusal.getEntity(), new Annotation[0], refusal.getMediaType());
    response.getHeaders().putAll(refusal.getHeaders());
  }
}
