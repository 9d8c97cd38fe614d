package dev.weir.internal.rest;

import dev.weir.Decision;
import dev.weir.RateLimitExceededException;
import dev.weir.internal.cdi.Limits;
import dev.weir.internal.cdi.Operation;
import dev.weir.internal.cdi.Request;
import dev.weir.internal.engine.Admission;
import dev.weir.internal.engine.Verdict;
import dev.weir.internal.key.CallFacts;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request and its answer. The container hands it from thread to thread, so only its end, which
 * a lost client can bring about at any time, needs a lock.
 */
final class Exchange implements Request {
  static final String ATTRIBUTE = Exchange.class.getName();

  private final Limits limits;
  private final HttpServletRequest request;
  private final HttpServletResponse response;

  private @Nullable ContainerRequestContext context;
  private @Nullable Operation destination;
  private @Nullable Passage passage;
  private @Nullable Decision refusal;
  private @Nullable List<Admission> ofBeans;
  private volatile boolean ended;

  Exchange(Limits limits, HttpServletRequest request, HttpServletResponse response) {
    this.limits = limits;
    this.request = request;
    this.response = response;
  }

  static Exchange of(ContainerRequestContext context) {
    if (context.getProperty(ATTRIBUTE) instanceof Exchange exchange) {
      return exchange;
    }
    throw new IllegalStateException(
        "Weir did not start with this web module: an <absolute-ordering> in web.xml needs <others/>");
  }

  Limits limits() {
    return limits;
  }

  HttpServletRequest request() {
    return request;
  }

  HttpServletResponse response() {
    return response;
  }

  /** Whether JAX-RS has decided where the request goes. */
  boolean routed() {
    return context != null;
  }

  /** Notes where the request goes, null for nowhere, and what it must pay on the way. */
  void route(
      ContainerRequestContext context, @Nullable Operation destination, @Nullable Plan plan) {
    this.context = context;
    this.destination = destination;
    this.passage = plan == null || plan.isFree() ? null : new Passage(plan);
  }

  /** Pays what is due by this stage, and returns the refusal if there is one. */
  @Nullable Admission pay(Stage stage, List<@Nullable Object> arguments) {
    if (passage == null || !passage.owes(stage)) {
      return null;
    }
    if (!passage.pay(stage, facts(arguments))) {
      refusal = passage.admission();
      return passage.admission();
    }
    // Not left to the answer: a resource may write to the servlet response, and on an unmapped
    // exception Jersey commits the answer before it runs any filter.
    writeFields(passage.admission().verdicts());
    return null;
  }

  @Override
  public CallFacts facts(List<@Nullable Object> arguments) {
    return new RequestFacts(limits, request, context, arguments);
  }

  @Override
  public boolean arrivesAt(Class<?> target, Method method, List<@Nullable Object> arguments) {
    if (destination == null || !destination.is(target, method)) {
      return false;
    }
    destination = null;
    Admission refused = pay(Stage.INVOKED, arguments);
    if (refused != null) {
      throw new RateLimitExceededException(refused);
    }
    return true;
  }

  @Override
  public void refusedBy(Decision refusal) {
    this.refusal = refusal;
  }

  /** The refusal that an answer stands for. One from a bean may have been caught on the way up. */
  @Nullable Decision refusalShownBy(int status) {
    boolean own = passage != null && !passage.admission().allowed();
    return own || status == 429 || status == 503 ? refusal : null;
  }

  @Override
  public synchronized void settleWithAnswer(Admission admission) {
    if (ended) {
      admission.settle(response.getStatus());
      return;
    }
    if (ofBeans == null) {
      ofBeans = new ArrayList<>();
    }
    ofBeans.add(admission);
  }

  /** Settles what waited for the answer's status, and brings the headers up to date. */
  void answer(int status, @Nullable Decision shown) {
    settle(status);
    if (shown instanceof Admission refused) {
      List<Verdict> verdicts = new ArrayList<>(refused.verdicts());
      if (passage != null && passage.admission().allowed()) {
        verdicts.addAll(passage.admission().verdicts());
      }
      writeFields(verdicts);
    } else if (passage != null && (passage.plan().countsStatus() || !Fields.present(response))) {
      // RESTEasy resets the servlet response before it answers an exception.
      writeFields(passage.admission().verdicts());
    }
  }

  boolean limited() {
    return passage != null;
  }

  boolean holdsSlot() {
    return passage != null && passage.plan().takesSlot();
  }

  boolean unfinished() {
    return !ended && (passage != null || ofBeans != null);
  }

  /** Settles what is still open and frees the slots. Only the first call counts. */
  synchronized void end(int status) {
    if (unfinished()) {
      settle(status);
      if (passage != null) {
        passage.admission().close();
      }
      ended = true;
    }
  }

  private synchronized void settle(int status) {
    if (passage != null) {
      passage.admission().settle(status);
    }
    if (ofBeans != null) {
      ofBeans.forEach(admission -> admission.settle(status));
    }
  }

  private void writeFields(List<Verdict> verdicts) {
    Fields.write(verdicts, limits.rules().configuration().settings(), response);
  }
}
