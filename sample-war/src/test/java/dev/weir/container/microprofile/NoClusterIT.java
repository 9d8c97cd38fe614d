package dev.weir.container.microprofile;

import static dev.weir.arquillian.ServerContainer.product;
import static dev.weir.container.microprofile.Exports.eventually;
import static dev.weir.container.microprofile.Exports.health;
import static dev.weir.container.microprofile.Exports.metrics;
import static dev.weir.container.microprofile.Sample.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.arquillian.Wars;
import dev.weir.harness.Ports;
import dev.weir.harness.Product;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A node that finds all its ports taken, and so cannot join. Once on each make of server. */
@ArquillianTest
@Tag("microprofile")
class NoClusterIT {
  private static final String NAME = "stranded";
  private static final int PORT = Ports.freeBlock();

  @ArquillianResource Deployer deployer;

  @Deployment(name = NAME, testable = false, managed = false)
  static WebArchive war() {
    String properties =
        """
        config_ordinal=450
        ratelimit.cluster.port=%d
        ratelimit.policy.pay.on-failure=refuse
        """
            .formatted(PORT);
    return Wars.withWeir(NAME, properties).addClass(Stranded.class);
  }

  @Test
  void theNodeIsNotReadyWhileAPolicyRefusesAndRecoversWithoutTraffic() throws Exception {
    assumeTrue(product() == Product.PAYARA6 || product() == Product.WILDFLY_MICROPROFILE);
    List<ServerSocket> taken = new ArrayList<>();
    try {
      for (int i = 0; i < Ports.BLOCK; i++) {
        taken.add(new ServerSocket(PORT + i, 0, InetAddress.getLoopbackAddress()));
      }
      deployer.deploy(NAME);

      eventually(
          () -> assertThat(health()).contains("status:DOWN", "failing:true", "refusing:pay"));
      if (product() == Product.PAYARA6) {
        eventually(
            () ->
                assertThat(values(metrics(), "weir_failure_mode", Map.of("mode", "refuse")))
                    .containsExactly(1.0));
      }

      for (ServerSocket socket : taken) {
        socket.close();
      }
      eventually(() -> assertThat(health()).contains("status:UP", "failing:false"));
    } finally {
      for (ServerSocket socket : taken) {
        socket.close();
      }
      deployer.undeploy(NAME);
    }
  }
}
