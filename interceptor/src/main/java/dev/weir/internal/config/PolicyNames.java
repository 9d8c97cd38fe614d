package dev.weir.internal.config;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Gives each annotation the name of its policy. An unnamed one is called after its class and
 * method. Where that name is taken, by an overload, a repeated annotation or a namesake in another
 * package, it gets a number, the same on every node.
 */
public final class PolicyNames {
  private static final Pattern WORD_START =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

  private final Map<Declaration, String> names = new LinkedHashMap<>();

  /** Neither the order of the declarations nor duplicates among them matter. */
  public PolicyNames(Collection<Declaration> declarations) {
    Set<String> wanted = new HashSet<>();
    Set<String> taken = new HashSet<>();
    for (Declaration declaration : declarations) {
      wanted.add(preferred(declaration));
      taken.add(declaration.annotation().name().strip());
    }
    List<Declaration> ordered =
        declarations.stream()
            .distinct()
            .sorted(
                Comparator.comparing(Declaration::toString)
                    .thenComparing(declaration -> declaration.method().toString())
                    .thenComparingInt(Declaration::position))
            .toList();
    for (Declaration declaration : ordered) {
      String name = preferred(declaration);
      if (declaration.annotation().name().isBlank() && !taken.add(name)) {
        name = numbered(name, wanted);
      }
      names.put(declaration, name);
    }
  }

  /** The name of the annotation's policy. */
  public String of(Declaration declaration) {
    String name = names.get(declaration);
    return name != null ? name : preferred(declaration);
  }

  Map<String, List<Declaration>> declarationsByName() {
    return names.keySet().stream().collect(Collectors.groupingBy(this::of));
  }

  private static String numbered(String name, Set<String> unavailable) {
    int number = 2;
    while (!unavailable.add(name + '-' + number)) {
      number++;
    }
    return name + '-' + number;
  }

  private static String preferred(Declaration declaration) {
    if (!declaration.annotation().name().isBlank()) {
      return declaration.annotation().name().strip();
    }
    String place =
        declaration.type().getSimpleName()
            + '-'
            + declaration.method().map(Method::getName).orElse("");
    String name = String.join("-", PropertyNames.words(WORD_START.matcher(place).replaceAll("-")));
    return name.isEmpty() ? "policy" : name;
  }
}
