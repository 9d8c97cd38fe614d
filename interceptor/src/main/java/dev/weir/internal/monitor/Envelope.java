package dev.weir.internal.monitor;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A format version, then deflated fields. Deflating lets the layout be plain and still small. */
final class Envelope {
  static final int VERSION = 1;

  interface Writer<T> {
    void write(T value, DataOutput out) throws IOException;
  }

  interface Reader<T> {
    T read(DataInput in) throws IOException;
  }

  private Envelope() {}

  static <T> byte[] seal(T value, Writer<T> writer) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(VERSION);
    Deflater fastest = new Deflater(Deflater.BEST_SPEED);
    try (var out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes, fastest)))) {
      writer.write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      fastest.end();
    }
    return bytes.toByteArray();
  }

  static <T> T open(byte[] bytes, Reader<T> reader) {
    if (bytes[0] != VERSION) {
      throw new IllegalStateException(
          "a node publishes format %d and this dashboard reads %d; use the one of the nodes' release"
              .formatted(bytes[0], VERSION));
    }
    var deflated = new ByteArrayInputStream(bytes, 1, bytes.length - 1);
    try (var in = new DataInputStream(new BufferedInputStream(new InflaterInputStream(deflated)))) {
      return reader.read(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> void writeAll(Collection<T> values, DataOutput out, Writer<T> writer)
      throws IOException {
    out.writeInt(values.size());
    for (T value : values) {
      writer.write(value, out);
    }
  }

  static <T> List<T> readAll(DataInput in, Reader<T> reader) throws IOException {
    List<T> values = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      values.add(reader.read(in));
    }
    return values;
  }
}
