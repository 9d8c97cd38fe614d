package dev.weir.internal.cdi;

import static java.lang.annotation.ElementType.METHOD;
import static java.lang.annotation.ElementType.TYPE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/**
 * Binds the interceptor. {@code @RateLimit} cannot: CDI neither looks for bindings on interfaces
 * nor lets a method's replace its class's, so the extension works out where this belongs.
 */
@InterceptorBinding
@Retention(RUNTIME)
@Target({TYPE, METHOD})
public @interface Limited {
  /** An instance of the annotation. */
  @SuppressWarnings("BadAnnotationImplementation") // AnnotationLiteral has equals and hashCode.
  final class Literal extends AnnotationLiteral<Limited> implements Limited {
    private static final long serialVersionUID = 1;
  }
}
