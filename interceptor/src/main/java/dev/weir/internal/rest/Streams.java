package dev.weir.internal.rest;

import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.File;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;

/** Answers whose work goes on while they are written. */
final class Streams {
  private Streams() {}

  /**
   * Whether the answer is streamed. If so, {@code end} runs just before its last bytes leave where
   * that can be known, and the caller must see to the other cases when the exchange ends.
   */
  static boolean endLater(ContainerResponseContext response, Runnable end) {
    Object entity = response.getEntity();
    if (entity instanceof StreamingOutput output) {
      response.setEntity(new EndingOutput(output, end));
      return true;
    }
    if (entity instanceof InputStream input) {
      response.setEntity(new EndingInput(input, end));
      return true;
    }
    MediaType type = response.getMediaType();
    return entity instanceof AutoCloseable
        || entity instanceof Iterator
        || entity instanceof File
        || entity instanceof Path
        || (type != null && type.getSubtype().equals("event-stream"));
  }

  private record EndingOutput(StreamingOutput output, Runnable end) implements StreamingOutput {
    @Override
    public void write(OutputStream out) throws IOException {
      try {
        output.write(new LeftOpen(out));
      } finally {
        end.run();
      }
    }
  }

  /** Closing the stream would tell the caller that the answer is complete. */
  private static final class LeftOpen extends FilterOutputStream {
    LeftOpen(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    @Override
    public void close() {}
  }

  private static final class EndingInput extends FilterInputStream {
    private final Runnable end;

    EndingInput(InputStream in, Runnable end) {
      super(in);
      this.end = end;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = in.read(bytes, offset, length);
      if (count < 0) {
        end.run();
      }
      return count;
    }
  }
}
