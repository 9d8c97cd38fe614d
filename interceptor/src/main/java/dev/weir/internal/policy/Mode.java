package dev.weir.internal.policy;

/** Whether a policy refuses, only reports what it would refuse, or does nothing. */
public enum Mode {
  ENFORCE,
  SHADOW,
  OFF
}
