package dev.weir.harness;

import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The surroundings of one installation of the sample shop: identity provider, proxy and ports. */
public final class Shop {
  private final Issuer issuer = new Issuer();
  private final int clusterPort = Ports.freeBlock();

  /** The first port of the shop's cluster. */
  public int clusterPort() {
    return clusterPort;
  }

  /** The JVM options for each server of this installation. */
  public List<String> jvmOptions() {
    var options = new ArrayList<>(Server.QUICK_START);
    issuer.properties().forEach((name, value) -> options.add("-D" + name + "=" + value));
    options.add("-Dratelimit.cluster.port=" + clusterPort);
    // Lets one process play callers at many addresses.
    options.add("-Dratelimit.trusted-proxies=127.0.0.1");
    // Servers and callers share one machine, which may be busy.
    options.add("-Dratelimit.cluster.timeout=20s");
    return options;
  }

  /** A signed-in customer on the plan {@code free} or {@code pro}. */
  public Caller customer(String user, String tenant, String plan) {
    var claims = Map.of("groups", List.of("customer"), "tenant", tenant, "plan", plan);
    return Caller.ANONYMOUS.with("Authorization", "Bearer " + issuer.token(user, claims));
  }

  /** Tries to log in at the shop whose context root is {@code root}. */
  public static CompletableFuture<HttpResponse<String>> logIn(
      URI root, Caller caller, String username, String password) {
    return caller.post(
        root.resolve("api/login"),
        "{\"username\":\"%s\",\"password\":\"%s\"}".formatted(username, password));
  }
}
