package dev.weir;

import static java.lang.annotation.ElementType.METHOD;
import static java.lang.annotation.ElementType.TYPE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Documented;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/**
 * Limits calls to a JAX-RS resource, CDI bean or EJB, across all nodes.
 *
 * <p>On a class it is one allowance for all its methods; on a method it replaces the class's.
 * Several on one call are all or nothing. The properties {@code ratelimit.policy.<name>.*} win over
 * the members here, one by one. A refused call throws {@link RateLimitExceededException}, which a
 * resource answers with 429.
 */
@Documented
@Inherited
@Repeatable(RateLimit.List.class)
@Retention(RUNTIME)
@Target({TYPE, METHOD})
public @interface RateLimit {
  /** The rate, such as {@code 100/min}, {@code 5/15min} or {@code unlimited}. */
  String value() default "";

  /**
   * The policy's name. Annotations with one name share its counters. By default it is made from the
   * class and method: {@code order-resource-list}.
   */
  String name() default "";

  /** At most one algorithm. By default, {@link Algorithm#SLIDING_WINDOW}. */
  Algorithm[] algorithm() default {};

  /** The size of a token bucket. By default, the rate's count. */
  long burst() default 0;

  /** How long a bucket may hold a call instead of refusing it, such as {@code 2s}. */
  String maxWait() default "";

  /** The most calls in flight per key, across all nodes. By default, any number. */
  int concurrency() default 0;

  /** Who is counted, such as {@code ip} or {@code header:X-API-Key}. By default, the caller. */
  String key() default "";

  /** The permits that one call of this method takes. By default, the policy's cost. */
  long cost() default 0;

  /** Holds repeated annotations. */
  @Documented
  @Inherited
  @Retention(RUNTIME)
  @Target({TYPE, METHOD})
  @interface List {
    /** The repeated annotations. */
    RateLimit[] value();
  }
}
