package dev.weir.internal.microprofile;

import dev.weir.internal.node.Node;
import dev.weir.internal.node.NodeStatus;
import dev.weir.internal.policy.Configuration;
import dev.weir.internal.policy.Mode;
import dev.weir.internal.policy.OnFailure;
import dev.weir.internal.policy.Policy;
import java.util.List;

/** What a node's status means for its policies. */
record Condition(NodeStatus status, Configuration configuration) {
  static Condition of(Node node) {
    return new Condition(node.status(), node.configuration());
  }

  /** The enforced policies that are now decided by this mode; none while the cluster answers. */
  List<String> following(OnFailure mode) {
    return configuration.policies().values().stream()
        .filter(policy -> status.failing() && policy.mode() == Mode.ENFORCE)
        .filter(policy -> policy.onFailure() == mode)
        .map(Policy::name)
        .sorted()
        .toList();
  }
}
