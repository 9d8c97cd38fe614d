package dev.weir.client;

import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientResponseContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jboss.resteasy.client.jaxrs.internal.ClientInvocation;
import org.jboss.resteasy.client.jaxrs.internal.ClientRequestContextImpl;
import org.jboss.resteasy.client.jaxrs.internal.ClientResponse;
import org.jboss.resteasy.client.jaxrs.internal.ClientResponseContextImpl;

/** Repeats a request on RESTEasy, and so on WildFly. */
final class ResteasyTransport implements Transport {
  private final ClientInvocation invocation;
  private final ClientResponseContextImpl response;

  ResteasyTransport(ClientRequestContext request, ClientResponseContext response) {
    this.invocation = ((ClientRequestContextImpl) request).getInvocation();
    this.response = (ClientResponseContextImpl) response;
  }

  @Override
  public void releaseConnection() throws IOException {
    ClientResponse refusal = response.getClientResponse();
    // RESTEasy buffers only a body that has a content type.
    if (!refusal.bufferEntity()) {
      InputStream body = response.getEntityStream();
      byte[] bytes = body == null ? new byte[0] : body.readAllBytes();
      refusal.releaseConnection();
      response.setEntityStream(new ByteArrayInputStream(bytes));
    }
  }

  @Override
  public void sendAgain() {
    ClientResponse fresh = (ClientResponse) invocation.getClient().httpEngine().invoke(invocation);
    response.getClientResponse().setReasonPhrase(fresh.getReasonPhrase());
    Transport.replace(response, new ClientResponseContextImpl(fresh));
  }
}
