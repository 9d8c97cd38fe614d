package dev.weir.internal.key;

import dev.weir.Call;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call as a {@link KeyResolver} sees it. */
record ResolverCall(CallFacts facts, Addresses addresses) implements Call {
  @Override
  public Optional<String> header(String name) {
    List<String> values = facts.headers(name);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
  }

  @Override
  public Optional<String> user() {
    return Optional.ofNullable(facts.user());
  }

  @Override
  public Optional<String> address() {
    return Optional.ofNullable(addresses.ofCaller(facts)).map(Address::text);
  }

  @Override
  public List<@Nullable Object> arguments() {
    return facts.arguments();
  }
}
