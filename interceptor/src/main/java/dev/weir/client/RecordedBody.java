package dev.weir.client;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Passes a request's body on to the wire and keeps a copy. */
final class RecordedBody extends OutputStream {
  static final int MAX_BYTES = 16 << 20;

  private final OutputStream wire;

  /** Null once the copy is known to lack something. */
  private @Nullable ByteArrayOutputStream copy = new ByteArrayOutputStream();

  private boolean written;

  RecordedBody(OutputStream wire) {
    this.wire = wire;
  }

  OutputStream wire() {
    return wire;
  }

  void markWritten() {
    written = true;
  }

  /** A server may answer before it has read the body, which then breaks off. */
  boolean isWhole() {
    return written && copy != null;
  }

  void writeTo(OutputStream out) throws IOException {
    if (copy != null) {
      copy.writeTo(out);
    }
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    ByteArrayOutputStream kept = copy;
    copy = null; // Stays so if the wire throws.
    wire.write(bytes, offset, length);
    if (kept != null && length <= MAX_BYTES - kept.size()) {
      kept.write(bytes, offset, length);
      copy = kept;
    }
  }

  @Override
  public void flush() throws IOException {
    wire.flush();
  }

  @Override
  public void close() throws IOException {
    wire.close();
  }
}
