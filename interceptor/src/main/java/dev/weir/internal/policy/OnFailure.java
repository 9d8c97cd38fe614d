package dev.weir.internal.policy;

/** What a policy does when the cluster cannot answer. */
public enum OnFailure {
  LOCAL,
  ALLOW,
  REFUSE
}
