package dev.weir.internal.config;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The environment variables that Kubernetes puts in a pod. Those of a Service whose name starts
 * with {@code ratelimit} look like our properties.
 */
final class Kubernetes {
  /** Set in every pod. */
  static final String MARKER = "KUBERNETES_SERVICE_HOST";

  private static final Pattern SERVICE_VARIABLE =
      Pattern.compile(
          ".*_(service_(host|port(_.+)?)|port_\\d+_(tcp|udp|sctp)(_(proto|port|addr))?)");
  private static final Pattern SERVICE_LINK = Pattern.compile("(tcp|udp|sctp)://.+");

  private Kubernetes() {}

  static boolean injected(String name, String value) {
    return isLink(name, value)
        || SERVICE_VARIABLE.matcher(String.join("_", PropertyNames.words(name))).matches();
  }

  /** A Service called {@code ratelimit-cluster} even sets {@code RATELIMIT_CLUSTER_PORT}. */
  static boolean isLink(String name, String value) {
    return name.toLowerCase(Locale.ROOT).endsWith("port") && SERVICE_LINK.matcher(value).matches();
  }
}
