package dev.weir.internal.key;

/**
 * Who is counted, in canonical form. It may be a secret and never leaves the node.
 *
 * @param kind keeps keys of different kinds apart, such as {@code user} and {@code ip}
 */
public record Key(String kind, String value) {
  /** Leaves out the value. */
  @Override
  public String toString() {
    return kind;
  }
}
