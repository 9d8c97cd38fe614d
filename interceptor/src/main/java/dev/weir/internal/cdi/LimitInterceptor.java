package dev.weir.internal.cdi;

import dev.weir.KeyResolver;
import dev.weir.RateLimitExceededException;
import dev.weir.internal.engine.Admission;
import dev.weir.internal.key.CallFacts;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.AroundTimeout;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Limits calls to beans and timers. It comes before the platform's interceptors: a call that waits
 * holds no transaction, and one that {@code @Asynchronous} moves still has its request's key.
 */
@Limited
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 1)
@SuppressWarnings("FutureReturnValueIgnored") // An interceptor returns every result as an Object.
public class LimitInterceptor implements Serializable {
  private static final long serialVersionUID = 1;

  // Nothing more is injected: a request-scoped resource gets a new interceptor for each request.
  @Inject LimitsExtension extension;

  @AroundTimeout
  @Nullable Object limitTimer(InvocationContext call) throws Exception {
    return limit(call);
  }

  @AroundInvoke
  @Nullable Object limit(InvocationContext call) throws Exception {
    Class<?> target = call.getTarget().getClass();
    Object[] parameters = call.getParameters();
    List<@Nullable Object> arguments = parameters == null ? List.of() : Arrays.asList(parameters);
    Request request = Request.CURRENT.get();
    if (request != null && request.arrivesAt(target, call.getMethod(), arguments)) {
      return call.proceed();
    }

    Limits limits = extension.limits();
    Rules rules = limits.rules();
    LimitedMethod method = limits.method(target, call.getMethod());
    LimitedMethod.Terms terms = method.terms(rules);
    CallFacts facts =
        request == null ? new Unrequested(limits, arguments) : request.facts(arguments);
    Admission admission = rules.admission(method.patience());
    if (!admission.admit(rules.charges(terms.demands(), facts))) {
      return refuse(admission, method, request);
    }

    Runnable end = admission::close;
    if (request != null && terms.countsStatus()) {
      request.settleWithAnswer(admission);
      end = admission::release;
    }
    if (method.returnsStage() && (terms.takesSlot() || admission.delayNanos() > 0)) {
      return new StagedCall(call, end, extension).startAfter(admission.delayNanos());
    }
    try {
      return call.proceed();
    } finally {
      end.run();
    }
  }

  private static Object refuse(
      Admission admission, LimitedMethod method, @Nullable Request request) {
    var refusal = new RateLimitExceededException(admission);
    if (request != null) {
      request.refusedBy(admission);
    }
    if (method.returnsStage()) {
      return CompletableFuture.failedFuture(new RefusedStage(refusal));
    }
    throw refusal;
  }

  /** A call outside any request. */
  private record Unrequested(Limits limits, List<@Nullable Object> arguments) implements CallFacts {
    @Override
    public @Nullable KeyResolver resolver(String name) {
      return limits.resolver(name);
    }
  }
}
