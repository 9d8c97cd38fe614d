package dev.weir.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.RateLimit;
import dev.weir.internal.config.Declaration;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.Timeout;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.lang.reflect.Method;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("UnusedMethod") // Read by reflection.
class OperationTest {
  @RateLimit(name = "of-interface")
  interface Store<T> {
    @RateLimit(name = "of-put")
    void put(T value);

    void clear();

    default void touch() {}
  }

  abstract static class Base {
    @RateLimit(name = "of-base-method")
    public void inherited() {}

    @RateLimit(name = "of-base-method")
    public void overridden() {}
  }

  static class Shelf extends Base implements Store<String> {
    @Override
    public void put(String value) {}

    public void put(Integer overload) {}

    @Override
    public void clear() {}

    @Override
    @RateLimit(name = "one")
    @RateLimit(name = "two")
    public void overridden() {}
  }

  @RateLimit(name = "of-class")
  static class Service {
    public void work() {}

    @PostConstruct
    void start() {}

    @Context
    public void setUri(UriInfo uri) {}

    @Path("child")
    public Object locator() {
      return this;
    }

    @GET
    @Asynchronous
    public void elsewhere() {}

    @Timeout
    private void timer() {}

    private void hidden() {}

    public static void shared() {}

    @Override
    public String toString() {
      return "service";
    }
  }

  @ParameterizedTest
  @CsvSource({
    "inherited, of-base-method",
    "overridden, one two",
    "clear, of-interface",
    "touch, of-interface"
  })
  void theNearestLimitsApply(String method, String expected) throws NoSuchMethodException {
    assertThat(names(Shelf.class.getMethod(method))).isEqualTo(expected);
  }

  @Test
  void aGenericMethodsLimitReachesItsImplementationAndNoOverload() throws NoSuchMethodException {
    assertThat(names(Shelf.class.getMethod("put", String.class))).isEqualTo("of-put");
    assertThat(names(Store.class.getMethod("put", Object.class))).isEqualTo("of-put");
    assertThat(names(Shelf.class.getMethod("put", Integer.class))).isEmpty();
  }

  @Test
  void aLimitOnAClassInterceptsOnlyItsCallersWork() {
    assertThat(Operation.allOf(Service.class))
        .filteredOn(Operation::intercepted)
        .extracting(operation -> operation.method().getName())
        .containsExactlyInAnyOrder("work", "timer");
  }

  private static String names(Method method) {
    return Declarations.of(Shelf.class, method).stream()
        .map(Declaration::annotation)
        .map(RateLimit::name)
        .collect(Collectors.joining(" "));
  }
}
