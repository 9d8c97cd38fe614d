package dev.weir.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.internal.key.KeyId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link Output} wrote. */
final class Input {
  private final ByteBuffer buffer;

  Input(byte[] bytes) {
    buffer = ByteBuffer.wrap(bytes);
  }

  boolean hasKnownVersion() {
    return buffer.hasRemaining() && getByte() == Wire.VERSION;
  }

  int getByte() {
    return buffer.get();
  }

  boolean getBoolean() {
    return getByte() != 0;
  }

  <E extends Enum<E>> E getEnum(Class<E> type) {
    return type.getEnumConstants()[getByte()];
  }

  int getInt() {
    return buffer.getInt();
  }

  long getLong() {
    return buffer.getLong();
  }

  long[] getLongs() {
    long[] values = new long[getInt()];
    Arrays.setAll(values, at -> getLong());
    return values;
  }

  byte[] getBytes() {
    byte[] value = new byte[getInt()];
    buffer.get(value);
    return value;
  }

  String getString() {
    return new String(getBytes(), UTF_8);
  }

  KeyId getKey() {
    return new KeyId(getLong(), getLong());
  }

  <T> @Nullable T getNullable(Supplier<T> reader) {
    return getBoolean() ? reader.get() : null;
  }

  <T> List<T> getAll(Supplier<T> reader) {
    List<T> values = new ArrayList<>();
    forEach(() -> values.add(reader.get()));
    return values;
  }

  void forEach(Runnable reader) {
    for (int left = getInt(); left > 0; left--) {
      reader.run();
    }
  }
}
