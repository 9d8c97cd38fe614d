package dev.weir;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link KeyResolver} can see of a call. Valid only while the resolver runs. */
public interface Call {
  /** The first value of a request header; empty if there is none, or outside a request. */
  Optional<String> header(String name);

  /** The name of the authenticated user. */
  Optional<String> user();

  /** The caller's address, read through trusted proxies; empty outside a request. */
  Optional<String> address();

  /** The arguments of the limited method; empty before they have been read from the request. */
  List<@Nullable Object> arguments();
}
