package dev.weir.client;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jboss.resteasy.client.jaxrs.internal.ResteasyClientBuilderImpl;
import org.junit.jupiter.api.Test;

class BackoffOnResteasyTest extends BackoffContract {
  @Override
  ClientBuilder builder() {
    return new ResteasyClientBuilderImpl();
  }

  @Test
  void aPoolOfOneConnectionIsEnough() {
    try (Client pooled =
        new ResteasyClientBuilderImpl()
            .connectionPoolSize(1)
            .connectionCheckoutTimeout(10, TimeUnit.SECONDS)
            .register(new Backoff(5, Duration.ofSeconds(60), time))
            .build()) {
      for (int i = 0; i < 3; i++) {
        server.answers(429).answers(429, "Content-Type: ");
        assertThat(pooled.target(server.uri()).request().get(String.class)).isEqualTo("ok");
      }
    }
  }
}
