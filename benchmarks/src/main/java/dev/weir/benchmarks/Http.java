package dev.weir.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.RateLimiter;
import dev.weir.benchmarks.Rounds.Contender;
import dev.weir.benchmarks.web.Endpoints;
import dev.weir.harness.Ports;
import dev.weir.harness.Product;
import dev.weir.harness.Server;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** The filter and the interceptor on real servers, each a member of a cluster of three. */
final class Http {
  private static final int CONNECTIONS = 16;
  private static final Path WORK = Path.of("target", "http");
  private static final List<String> ENDPOINTS =
      List.of("free", "fields", "busy", "spent", "masked", "path/137/items", "slots", "login");

  private Http() {}

  public static void main(String[] arguments) throws Exception {
    System.out.println(
        "| server | endpoint | requests/s | of the endpoint with no limit |\n|---|---|--:|--:|");
    for (Product product : List.of(Product.PAYARA6, Product.WILDFLY)) {
      measure(product);
    }
  }

  @SuppressWarnings("try") // The peers only have to be there.
  private static void measure(Product product) throws Exception {
    int port = Ports.freeBlock();
    try (Peers peers = new Peers(WeirMember.class, port);
        Server server =
            Server.start(product, WORK, List.of("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"))) {
      URI api = server.deploy(war(port)).resolve("api/");
      List<HttpLoad> open = new ArrayList<>();
      List<Contender> endpoints = new ArrayList<>();
      endpoints.add(
          contender(
              "without Weir",
              server.deploy(export(application(), "bare.war")).resolve("api/free"),
              open));
      ENDPOINTS.forEach(path -> endpoints.add(contender(path, api.resolve(path), open)));
      for (int pass = 0; pass < 3; pass++) {
        Rounds.warmUp(endpoints, CONNECTIONS / 4, Duration.ofSeconds(3));
      }
      List<Rounds.Figures> figures = Rounds.run(endpoints, CONNECTIONS, 21, Duration.ofMillis(700));
      for (Rounds.Figures each : figures) {
        System.out.printf(
            "| %s | %s | %,.0f | %.1f%% |%n",
            product,
            each.name(),
            each.perSecond(),
            100 * each.perSecond() / figures.get(1).perSecond());
      }
      for (HttpLoad connection : open) {
        connection.close();
      }
      String bean = "";
      for (int round = 0; round < 8; round++) {
        try (InputStream in = api.resolve("bean").toURL().openStream()) {
          bean = new String(in.readAllBytes(), UTF_8);
        }
      }
      System.out.printf(
          "| %s | ns per bean call: free, global, by argument | %s |%n", product, bean);
    }
  }

  private static Contender contender(String name, URI uri, List<HttpLoad> open) {
    return new Contender(
        name,
        () -> {
          HttpLoad connection = new HttpLoad(uri);
          open.add(connection);
          return connection;
        },
        () -> 0);
  }

  private static Path war(int port) throws Exception {
    Map<String, String> properties = WeirMember.properties(port);
    for (int i = 0; i < 200; i++) {
      properties.put("ratelimit.policy.path-" + i + ".paths", "/api/path/" + i + "/**");
      properties.put("ratelimit.policy.path-" + i + ".rate", "6000000000/min");
    }
    String file =
        properties.entrySet().stream().map(Object::toString).collect(Collectors.joining("\n"));
    return export(
        application()
            .addAsLibrary(
                new File(
                    RateLimiter.class.getProtectionDomain().getCodeSource().getLocation().toURI()))
            .addAsResource(new StringAsset(file), "META-INF/microprofile-config.properties"),
        "limited.war");
  }

  private static WebArchive application() {
    return ShrinkWrap.create(WebArchive.class).addPackage(Endpoints.class.getPackage());
  }

  private static Path export(WebArchive archive, String name) throws IOException {
    Path war = Files.createDirectories(WORK).resolve(name);
    archive.as(ZipExporter.class).exportTo(war.toFile(), true);
    return war;
  }
}
