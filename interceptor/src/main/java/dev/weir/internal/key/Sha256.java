package dev.weir.internal.key;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Hashes texts so that different ones, or the same cut differently, never give the same input. */
final class Sha256 {
  private Sha256() {}

  static byte[] of(byte[] prefix, String... texts) {
    int size = prefix.length;
    for (String text : texts) {
      size += Integer.BYTES + Character.BYTES * text.length();
    }
    // As chars: a charset would turn every unpaired surrogate into the same byte.
    ByteBuffer input = ByteBuffer.allocate(size).put(prefix);
    for (String text : texts) {
      input.putInt(text.length());
      for (int i = 0; i < text.length(); i++) {
        input.putChar(text.charAt(i));
      }
    }
    try {
      return MessageDigest.getInstance("SHA-256").digest(input.array());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }
}
