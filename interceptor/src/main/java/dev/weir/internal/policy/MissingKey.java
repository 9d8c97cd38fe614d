package dev.weir.internal.policy;

/** What a policy does with a call that lacks its key. */
public enum MissingKey {
  IP,
  SKIP,
  REFUSE
}
