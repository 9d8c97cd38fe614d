package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.algorithm.Reference;
import dev.weir.internal.algorithm.Rule;
import dev.weir.internal.engine.Admission;
import dev.weir.internal.engine.Patience;
import dev.weir.internal.key.Charge;
import dev.weir.internal.node.Node;
import dev.weir.internal.policy.Policy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LayeredPoliciesTest {
  private record Layer(Charge charge, Reference reference) {
    String name() {
      return charge.policy().name();
    }
  }

  @Property(tries = 400, seed = "7")
  void randomLayersAreAllOrNothingLikeTheReference(@ForAll long seed) {
    Random random = new Random(seed);
    FakeClock clock = new FakeClock();
    Map<String, Reference> references = new HashMap<>();
    try (Node node = Node.inMemory(Given.configuration(randomPolicies(random)), clock)) {
      for (int call = 0; call < 120; call++) {
        clock.advance(Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(700)));
        List<Layer> layers = randomLayers(node, references, random);
        int cut = random.nextInt(layers.size() + 1);
        check(node, layers.subList(0, cut), layers.subList(cut, layers.size()), clock.nanos());
      }
    }
  }

  private static void check(Node node, List<Layer> first, List<Layer> second, long now) {
    List<Layer> violated =
        violated(first, now).isEmpty() ? violated(second, now) : violated(first, now);
    Admission call = node.engine().admission(Patience.NONE);

    boolean allowed = call.reserve(charges(first)) && call.admit(charges(second));

    assertThat(allowed).isEqualTo(violated.isEmpty());
    assertThat(call.violatedPolicies())
        .containsExactlyInAnyOrderElementsOf(violated.stream().map(Layer::name).toList());
    assertThat(call.retryAfter().toNanos())
        .isEqualTo(violated.stream().mapToLong(layer -> waitNanos(layer, now)).max().orElse(0));
    if (allowed) {
      first.forEach(layer -> layer.reference.take(now, layer.charge.cost()));
      second.forEach(layer -> layer.reference.take(now, layer.charge.cost()));
    }
  }

  private static List<Layer> violated(List<Layer> stage, long now) {
    return stage.stream().filter(layer -> waitNanos(layer, now) > 0).toList();
  }

  private static long waitNanos(Layer layer, long now) {
    return layer.reference.waitNanos(now, layer.charge.cost());
  }

  private static List<Charge> charges(List<Layer> stage) {
    return stage.stream().map(Layer::charge).toList();
  }

  private static String[] randomPolicies(Random random) {
    List<String> lines = new ArrayList<>();
    for (int i = 2 + random.nextInt(3); i > 0; i--) {
      lines.add("p%d.rate=%d/%ds".formatted(i, 3 + random.nextInt(12), 1 + random.nextInt(6)));
      lines.add(
          "p%d.algorithm=%s".formatted(i, List.of(Algorithm.values()).get(random.nextInt(4))));
      lines.add("p%d.key=%s".formatted(i, random.nextInt(3) == 0 ? "global" : "user"));
    }
    return lines.toArray(String[]::new);
  }

  private static List<Layer> randomLayers(
      Node node, Map<String, Reference> references, Random random) {
    List<Layer> layers = new ArrayList<>();
    for (int i = 1; i <= node.configuration().policies().size(); i++) {
      Policy policy = node.configuration().policies().get("p" + i);
      Charge charge =
          node.charges().given(policy, "user" + random.nextInt(2), null, 1 + random.nextInt(3));
      long count = policy.rate().count();
      Rule rule = new Rule(policy.algorithm(), count, policy.rate().window().toNanos(), count, 0);
      String counter = policy.name() + " " + charge.key().value();
      if (random.nextInt(4) > 0) {
        layers.add(
            new Layer(charge, references.computeIfAbsent(counter, any -> new Reference(rule))));
      }
    }
    Collections.shuffle(layers, random);
    return layers;
  }
}
