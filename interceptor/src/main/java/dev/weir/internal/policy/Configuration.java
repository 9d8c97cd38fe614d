package dev.weir.internal.policy;

import java.util.Map;

/** Everything that was configured, valid as a whole. */
public record Configuration(Settings settings, Map<String, Policy> policies) {}
