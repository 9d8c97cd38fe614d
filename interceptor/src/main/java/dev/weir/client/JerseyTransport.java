package dev.weir.client;

import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientResponseContext;
import java.lang.reflect.Method;
import org.glassfish.jersey.client.ClientConfig;
import org.glassfish.jersey.client.ClientRequest;
import org.glassfish.jersey.client.ClientResponse;
import org.glassfish.jersey.client.spi.Connector;

/** Repeats a request on Jersey, and so on Payara. */
final class JerseyTransport implements Transport {
  private final ClientRequest request;
  private final ClientResponse response;

  JerseyTransport(ClientRequestContext request, ClientResponseContext response) {
    this.request = (ClientRequest) request;
    this.response = (ClientResponse) response;
  }

  @Override
  public void releaseConnection() {
    response.bufferEntity();
  }

  @Override
  public void sendAgain() {
    ClientResponse fresh = connector().apply(new ClientRequest(request));
    response.setResolvedRequestUri(fresh.getResolvedRequestUri());
    Transport.replace(response, fresh);
  }

  /** The public {@code getConfiguration()} gives a copy that has no connector. */
  private Connector connector() {
    try {
      Method config = ClientRequest.class.getDeclaredMethod("getClientConfig");
      config.setAccessible(true);
      return ((ClientConfig) config.invoke(request)).getConnector();
    } catch (ReflectiveOperationException e) {
      throw new ProcessingException("Cannot repeat a request on this version of Jersey", e);
    }
  }
}
