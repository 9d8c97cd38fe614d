package dev.weir.arquillian;

import dev.weir.harness.Ports;
import dev.weir.harness.Product;
import dev.weir.harness.Server;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import org.jboss.arquillian.container.spi.client.container.ContainerConfiguration;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.spi.client.protocol.ProtocolDescription;
import org.jboss.arquillian.container.spi.client.protocol.metadata.HTTPContext;
import org.jboss.arquillian.container.spi.client.protocol.metadata.ProtocolMetaData;
import org.jboss.arquillian.container.spi.client.protocol.metadata.Servlet;
import org.jboss.arquillian.protocol.servlet5.ServletMethodExecutor;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/**
 * Arquillian's way into the server that the property {@code weir.server} names. Payara Micro's own
 * adapter boots a server for every deployment and cannot outlive a hang; this boots one per suite.
 */
public final class ServerContainer implements DeployableContainer<ServerContainer.NoSettings> {
  private static final Path DIRECTORY = Path.of("target", "servers");
  private static Server server;

  /** The server under test, for tests that run as a client. */
  public static Server server() {
    return server;
  }

  /** The kind of server under test, for tests that run as a client. */
  public static Product product() {
    return Product.named(System.getProperty("weir.server"));
  }

  @Override
  public Class<NoSettings> getConfigurationClass() {
    return NoSettings.class;
  }

  @Override
  public ProtocolDescription getDefaultProtocol() {
    return new ProtocolDescription("Servlet 5.0");
  }

  @Override
  public void start() {
    boot();
  }

  @Override
  public void stop() {
    server.close();
  }

  @Override
  public ProtocolMetaData deploy(Archive<?> archive) throws DeploymentException {
    Path file = server.logFile().resolveSibling("temp").resolve(archive.getName());
    archive.as(ZipExporter.class).exportTo(file.toFile(), true);
    try {
      URI root = deploy(file);
      var http = new HTTPContext(root.getHost(), root.getPort());
      String context = root.getPath().replace("/", "");
      http.add(new Servlet(ServletMethodExecutor.ARQUILLIAN_SERVLET_NAME, context));
      return new ProtocolMetaData().addContext(http);
    } catch (Server.RejectedException e) {
      throw new DeploymentException(e.getMessage(), e);
    }
  }

  private static URI deploy(Path file) {
    try {
      return server.deploy(file);
    } catch (Server.StalledException e) {
      // Only Payara 7 is known to hang by itself. Anywhere else a hang may be Weir's.
      if (product() != Product.PAYARA7) {
        throw e;
      }
      boot();
      return server.deploy(file);
    }
  }

  @Override
  public void undeploy(Archive<?> archive) {
    server.undeploy(archive.getName());
  }

  private static void boot() {
    var options = new ArrayList<>(Server.QUICK_START);
    options.add("-Dratelimit.cluster.port=" + Ports.freeBlock());
    server = Server.start(product(), DIRECTORY, options);
  }

  /** All that can be chosen is in system properties. */
  public static final class NoSettings implements ContainerConfiguration {
    @Override
    public void validate() {}
  }
}
