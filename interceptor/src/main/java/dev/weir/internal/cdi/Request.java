package dev.weir.internal.cdi;

import dev.weir.Decision;
import dev.weir.internal.engine.Admission;
import dev.weir.internal.key.CallFacts;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The HTTP request that a thread is serving, as the beans below it need it. */
public interface Request {
  /** Set for as long as the web container's thread is in the application. */
  ThreadLocal<@Nullable Request> CURRENT = new ThreadLocal<>();

  /** The request, seen from a method that has these arguments. */
  CallFacts facts(List<@Nullable Object> arguments);

  /**
   * Whether this call is the request's arrival at its resource method, for which it has paid. If so
   * it now pays the policies that waited for the arguments.
   *
   * @throws dev.weir.RateLimitExceededException if one of those refuses
   */
  boolean arrivesAt(Class<?> target, Method method, List<@Nullable Object> arguments);

  /** Notes a refusal, so that the answer tells of it whoever maps the exception. */
  void refusedBy(Decision refusal);

  /** Settles and closes the admission once the answer's status is known. */
  void settleWithAnswer(Admission admission);
}
