package dev.weir.client;

import jakarta.ws.rs.client.ClientBuilder;
import org.glassfish.jersey.client.JerseyClientBuilder;

class BackoffOnJerseyTest extends BackoffContract {
  @Override
  ClientBuilder builder() {
    return new JerseyClientBuilder();
  }
}
