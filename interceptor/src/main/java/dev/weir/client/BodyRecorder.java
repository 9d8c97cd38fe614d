package dev.weir.client;

import jakarta.annotation.Priority;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.ext.WriterInterceptor;
import jakarta.ws.rs.ext.WriterInterceptorContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Optional;

/**
 * Records a body as it reaches the wire, and writes those bytes when the request is repeated.
 * Serializing the entity again would not do: it may hold streams that are now empty, and filters
 * that compress or sign it have had their one turn.
 */
@Priority(Integer.MIN_VALUE)
final class BodyRecorder implements ClientRequestFilter, WriterInterceptor {
  private static final String RECORDING = BodyRecorder.class.getName() + ".recording";
  private static final String REPLAYING = BodyRecorder.class.getName() + ".replaying";

  @Override
  public void filter(ClientRequestContext request) {
    Object entity = request.getEntity();
    boolean streamed =
        entity instanceof InputStream
            || entity instanceof Reader
            || entity instanceof StreamingOutput;
    if (entity != null && !streamed) {
      RecordedBody body = new RecordedBody(request.getEntityStream());
      request.setEntityStream(body);
      request.setProperty(RECORDING, body);
    }
  }

  @Override
  public void aroundWriteTo(WriterInterceptorContext context) throws IOException {
    if (context.getProperty(REPLAYING) instanceof RecordedBody body) {
      body.writeTo(context.getOutputStream());
      return;
    }
    context.proceed();
    if (context.getProperty(RECORDING) instanceof RecordedBody body) {
      body.markWritten();
    }
  }

  /** Ends the recording, and returns it if it holds the whole body. */
  static Optional<RecordedBody> stop(ClientRequestContext request) {
    if (!(request.getProperty(RECORDING) instanceof RecordedBody body)) {
      return Optional.empty();
    }
    request.removeProperty(RECORDING);
    request.setEntityStream(body.wire());
    return Optional.of(body).filter(RecordedBody::isWhole);
  }

  /** Sends the request again, with the recorded body if it has one. */
  static void replay(ClientRequestContext request, Optional<RecordedBody> body, Transport transport)
      throws IOException {
    body.ifPresent(recorded -> request.setProperty(REPLAYING, recorded));
    try {
      transport.sendAgain();
    } finally {
      request.removeProperty(REPLAYING);
    }
  }
}
