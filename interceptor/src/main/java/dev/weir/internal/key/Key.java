package dev.weir.internal.key;

/**
 * Who is counted, in canonical form. It may be a secret and never leaves the node.
 *
 * @param kind keeps keys of different kinds apart, such as {@code user} and {@code ip}
 */
public record Key(String kind, String value) implements Comparable<Key> {
  /** Everyone together: the key {@code global}, and that of calls outside any request. */
  public static final Key SHARED = new Key("global", "");

  /** Stands for a value that the call lacks. It is reported, but never charged. */
  public static final Key MISSING = new Key("missing", "");

  /** Keeps a hash table quick even when a caller picks values whose hash codes collide. */
  @Override
  public int compareTo(Key other) {
    int byValue = value.compareTo(other.value);
    return byValue != 0 ? byValue : kind.compareTo(other.kind);
  }

  /** Leaves out the value. */
  @Override
  public String toString() {
    return kind;
  }
}
