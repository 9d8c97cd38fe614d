package dev.weir.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.internal.key.KeyId;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A byte buffer that grows. {@link Input} reads what it writes. */
final class Output {
  private ByteBuffer buffer;

  private Output(int expectedBytes) {
    buffer = ByteBuffer.allocate(expectedBytes);
  }

  /** Everything that leaves a node starts with the format's version. */
  static Output versioned(int expectedBytes) {
    return new Output(expectedBytes).putByte(Wire.VERSION);
  }

  private ByteBuffer roomFor(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
    }
    return buffer;
  }

  Output putByte(int value) {
    roomFor(1).put((byte) value);
    return this;
  }

  Output putBoolean(boolean value) {
    return putByte(value ? 1 : 0);
  }

  @SuppressWarnings("EnumOrdinal") // The order is part of the versioned format.
  Output putEnum(Enum<?> value) {
    return putByte(value.ordinal());
  }

  Output putInt(int value) {
    roomFor(Integer.BYTES).putInt(value);
    return this;
  }

  Output putLong(long value) {
    roomFor(Long.BYTES).putLong(value);
    return this;
  }

  Output putLongs(long[] values) {
    putInt(values.length);
    Arrays.stream(values).forEach(this::putLong);
    return this;
  }

  Output putBytes(byte[] value) {
    putInt(value.length).roomFor(value.length).put(value);
    return this;
  }

  Output putString(String value) {
    return putBytes(value.getBytes(UTF_8));
  }

  Output putKey(KeyId key) {
    return putLong(key.high()).putLong(key.low());
  }

  <T> Output putNullable(@Nullable T value, Consumer<T> writer) {
    putBoolean(value != null);
    if (value != null) {
      writer.accept(value);
    }
    return this;
  }

  <T> Output putAll(Collection<T> values, Consumer<T> writer) {
    putInt(values.size());
    values.forEach(writer);
    return this;
  }

  byte[] toBytes() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }
}
