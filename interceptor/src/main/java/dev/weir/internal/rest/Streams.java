package dev.weir.internal.rest;

import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.File;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;

/** Answers whose work goes on while they are written. */
final class Streams {
  private Streams() {}

  /**
   * Whether the answer is streamed. If so, {@code end} runs just before the stream closes, or when
   * it breaks: Payara never completes a request whose event stream has lost its client. RESTEasy
   * leaves the closing to the container, so there the end of the exchange must do it.
   */
  static boolean endLater(ContainerResponseContext response, Runnable end) {
    Object entity = response.getEntity();
    if (entity instanceof StreamingOutput
        || entity instanceof AutoCloseable
        || entity instanceof Iterator
        || entity instanceof File
        || entity instanceof Path) {
      response.setEntityStream(new Watched(response.getEntityStream(), end));
      return true;
    }
    MediaType type = response.getMediaType();
    return type != null && type.getSubtype().equals("event-stream");
  }

  private interface Output {
    void run() throws IOException;
  }

  private static final class Watched extends FilterOutputStream {
    private final Runnable end;

    Watched(OutputStream out, Runnable end) {
      super(out);
      this.end = end;
    }

    @Override
    public void write(int value) throws IOException {
      watch(() -> out.write(value));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      watch(() -> out.write(bytes, offset, length));
    }

    @Override
    public void flush() throws IOException {
      watch(out::flush);
    }

    @Override
    public void close() throws IOException {
      end.run();
      out.close();
    }

    private void watch(Output output) throws IOException {
      try {
        output.run();
      } catch (IOException | RuntimeException e) {
        end.run();
        throw e;
      }
    }
  }
}
