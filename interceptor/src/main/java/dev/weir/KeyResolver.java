package dev.weir;

import java.util.Optional;

/**
 * Finds a call's key or tier. Implement it in a {@code @Named} bean and refer to it as {@code
 * bean:NAME}. It runs on the caller's thread, for every call.
 */
@FunctionalInterface
public interface KeyResolver {
  /** The value, or empty if the call has none. An exception is logged and counts as empty. */
  Optional<String> resolve(Call call);
}
