package dev.weir.internal.rest;

import static java.lang.System.Logger.Level.WARNING;

import dev.weir.internal.cdi.Inventory;
import dev.weir.internal.cdi.Limits;
import dev.weir.internal.cdi.Operation;
import dev.weir.internal.cdi.Rules;
import dev.weir.internal.config.Declaration;
import dev.weir.internal.policy.Policy;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One resource method, and the plan for requests to it, which is nearly always the last one's. */
final class Endpoint {
  private static final System.Logger LOG = System.getLogger("dev.weir");

  private record Known(
      List<Policy> byPath, List<Declaration> onLocators, Plan plan, Plan withoutArguments) {}

  private final Operation operation;
  private final Inventory inventory;
  private final Locators locators;
  private final List<Declaration> declarations;
  private final boolean intercepted;
  private final boolean answersPreflights;
  private volatile @Nullable Known last;
  private volatile boolean warned;

  Endpoint(Limits limits, Class<?> resource, Method method) {
    inventory = limits.inventory();
    operation = new Operation(inventory.implementationOf(resource), method);
    locators = new Locators(inventory);
    declarations = operation.declarations();
    intercepted = inventory.intercepts(operation);
    // A method that serves other verbs, or is limited by name, does work that must be paid for.
    answersPreflights =
        !operation.limitedByName()
            && operation.httpMethods().stream().allMatch(HttpMethod.OPTIONS::equals);
  }

  void route(Exchange exchange, ContainerRequestContext request) {
    boolean free = answersPreflights && Preflights.is(request);
    exchange.route(request, operation, free ? null : plan(exchange, request));
  }

  private Plan plan(Exchange exchange, ContainerRequestContext request) {
    Rules rules = exchange.limits().rules();
    List<Policy> byPath = Paths.policies(rules, exchange.request(), request);
    List<Declaration> onLocators = locators.passed(request);
    Known known = last;
    if (known == null
        || known.plan.rules() != rules
        || !known.byPath.equals(byPath)
        || !known.onLocators.equals(onLocators)) {
      var all = Stream.concat(onLocators.stream(), declarations.stream()).toList();
      known =
          new Known(
              byPath,
              onLocators,
              Plan.of(rules, rules.demands(all), byPath, true),
              Plan.of(rules, rules.demands(all), byPath, false));
      last = known;
    }
    return known.plan.waitsForArguments() && !interceptorFollows(request)
        ? known.withoutArguments
        : known.plan;
  }

  /** Not so if the application made the instance with {@code new}, even that of a bean's class. */
  private boolean interceptorFollows(ContainerRequestContext request) {
    if (intercepted
        && !inventory.isBeanClass(request.getUriInfo().getMatchedResources().get(0).getClass())) {
      return true;
    }
    if (!warned) {
      warned = true;
      LOG.log(
          WARNING,
          "A policy of {0} has an arg: key, but the arguments cannot be seen, so missing-key applies."
              + " Let CDI make the resource.",
          operation);
    }
    return false;
  }
}
