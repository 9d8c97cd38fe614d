package dev.weir.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.arquillian.ServerContainer;
import dev.weir.arquillian.Wars;
import dev.weir.container.listed.ListedApi;
import dev.weir.container.plain.PlainApi;
import dev.weir.harness.Ports;
import dev.weir.harness.Product;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.container.test.api.OperateOnDeployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** One application with CDI turned off and a mapper of its own, beside one that cannot join. */
@ArquillianTest
class OtherSettingsIT {
  private static final List<ServerSocket> OCCUPIED = new ArrayList<>();

  @ArquillianResource
  @OperateOnDeployment("plain")
  URI base;

  /** A neighbour that has beans, and no port left for its cluster member. */
  @Deployment(name = "cut-off", order = 1, testable = false)
  static WebArchive cutOff() throws IOException {
    int port = Ports.freeBlock();
    for (int i = 0; i < Ports.BLOCK; i++) {
      OCCUPIED.add(new ServerSocket(port + i, 1, InetAddress.getLoopbackAddress()));
    }
    return Wars.withWeir(
            "cut-off",
            """
        config_ordinal=500
        ratelimit.on-failure=refuse
        ratelimit.headers=none
        ratelimit.cluster.port="""
                + port)
        .addPackage(ListedApi.class.getPackage())
        .addAsWebInfResource(
            new StringAsset("<jboss-web><context-root>moved</context-root></jboss-web>"),
            "jboss-web.xml")
        .addAsWebInfResource(
            new StringAsset(
                "<glassfish-web-app><context-root>moved</context-root></glassfish-web-app>"),
            "glassfish-web.xml");
  }

  @Deployment(name = "plain", order = 2, testable = false)
  static WebArchive war() {
    return Wars.withWeir(
            "plain",
            """
        ratelimit.cluster.enabled=false
        ratelimit.headers=x-ratelimit
        ratelimit.reset-header=epoch
        ratelimit.policy.unknown.paths=/api/unknown
        ratelimit.policy.unknown.rate=1/min
        """)
        .addClass(PlainApi.class)
        .addAsWebInfResource(
            new StringAsset(
                """
            <beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0"
                bean-discovery-mode="none"/>
            """),
            "beans.xml")
        .addAsWebResource(new StringAsset("Oops"), "oops.html")
        .setWebXML(
            new StringAsset(
                """
            <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
              <error-page>
                <exception-type>java.lang.IllegalStateException</exception-type>
                <location>/oops.html</location>
              </error-page>
            </web-app>
            """));
  }

  @AfterAll
  static void freePorts() throws IOException {
    for (ServerSocket socket : OCCUPIED) {
      socket.close();
    }
  }

  @Test
  void aPolicyThatRefusesForLackOfItsClusterAnswers503() {
    for (String path : List.of("orders", "orders/ejb")) {
      Answer refusal = Caller.of(base.resolve("/moved/")).get(path);

      assertThat(refusal.status()).isEqualTo(503);
      assertThat(refusal.json().getInt("status")).isEqualTo(503);
      assertThat(refusal.json().getString("type"))
          .isEqualTo("https://iana.org/assignments/http-problem-types#temporary-reduced-capacity");
      assertThat(refusal.number("Retry-After")).isPositive();
      assertThat(refusal.headers().map().keySet())
          .as("with headers=none")
          .noneMatch(name -> name.contains("ratelimit"));
    }
  }

  @Test
  void theClusterIsNamedAfterTheContextRootAndNotTheArchive() {
    assertThat(Caller.of(base.resolve("/moved/")).get("orders/cluster").body()).isEqualTo("moved");
  }

  @Test
  void theApplicationsMapperReplacesTheBodyAndKeepsTheHeaders() {
    Caller caller = Caller.of(base);
    assertThat(caller.passed(2, "api/ping")).isEqualTo(2);
    assertThat(caller.get("api/unknown").status()).isEqualTo(404);

    for (Answer refusal : List.of(caller.get("api/ping"), caller.get("api/unknown"))) {
      assertThat(refusal.status()).isEqualTo(429);
      assertThat(refusal.body()).startsWith("Sorry: [");
      assertThat(refusal.header("Content-Type")).startsWith("text/plain");
      assertThat(refusal.header("Cache-Control")).isEqualTo("no-store");
      assertThat(refusal.number("Retry-After")).isBetween(1L, 60L);
      assertThat(refusal.remaining()).isZero();
    }
  }

  @Test
  void theApplicationsMapperAlsoAnswersWhatIsThrown() {
    assertThat(Caller.of(base).get("api/ping/thrown").body()).isEqualTo("Sorry: [own]");
  }

  @Test
  void anErrorPageKeepsTheHeaders() {
    Answer answer = Caller.of(base).get("api/ping/unmapped");

    assertThat(answer.status()).isEqualTo(500);
    assertThat(answer.remaining()).isEqualTo(1);
    // RESTEasy answers an unmapped exception itself, so there no error page shows.
    assertThat(answer.body().equals("Oops"))
        .isEqualTo(ServerContainer.product() != Product.WILDFLY);
  }

  @Test
  void theHeadersAreThoseThatWereChosen() {
    long before = Instant.now().getEpochSecond();
    Answer answer = Caller.of(base).get("api/ping");

    assertThat(answer.number("X-RateLimit-Reset"))
        .isBetween(before + 30, Instant.now().getEpochSecond() + 61);
    assertThat(answer.header("RateLimit")).isNull();
    assertThat(answer.header("RateLimit-Policy")).isNull();
  }
}
