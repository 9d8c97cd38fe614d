package dev.weir.internal.policy;

/** The attributes of a policy that say who is counted. */
public record KeyRule(
    KeySpec spec, boolean ignoreCase, MissingKey missingKey, Exemptions exempt, boolean showKeys) {}
