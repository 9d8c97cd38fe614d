package dev.weir.arquillian;

import static org.junit.jupiter.api.extension.ConditionEvaluationResult.disabled;
import static org.junit.jupiter.api.extension.ConditionEvaluationResult.enabled;

import dev.weir.harness.Product;
import java.util.List;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips the suite on a server that {@code -Dservers} leaves out, or that has no JDK to run on. */
public final class ChosenServers implements ExecutionCondition {
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    String server = System.getProperty("weir.server");
    // -Dit.test overrides the includes that keep the suite and the other tests in separate runs.
    boolean inSuite =
        context.getRequiredTestClass().getPackageName().startsWith("dev.weir.container");
    if (inSuite != (server != null)) {
      return disabled("Belongs to another run");
    }
    if (!inSuite) {
      return enabled("Starts its own servers");
    }
    if (!List.of(System.getProperty("servers", server).split(",")).contains(server)) {
      return disabled(server + " is not in -Dservers");
    }
    if (Product.named(server) == Product.PAYARA7
        && Runtime.version().feature() < 21
        && System.getProperty("weir.jdk21") == null) {
      return disabled("Payara 7 needs -Dweir.jdk21=<home of a JDK 21 or newer>");
    }
    return enabled("Runs on " + server);
  }
}
