package dev.weir.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.internal.policy.ClusterSettings;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * What is derived, one way, from the cluster's name and secret. Hazelcast Community admits whoever
 * knows its cluster name, so that name serves as the password.
 */
final class ClusterKeys {
  private static final String HMAC = "HmacSHA256";
  private static final String PREFIX = "weir-key-";
  private static final Pattern DERIVED = Pattern.compile(PREFIX + "\\p{XDigit}+");

  private final String hazelcastName;
  private final String badge;

  ClusterKeys(ClusterSettings settings) {
    hazelcastName = derive("hazelcast name", settings);
    badge = derive("badge", settings);
  }

  String hazelcastName() {
    return hazelcastName;
  }

  /** Shown to strangers to find out whether they share the secret. It opens nothing. */
  String badge() {
    return badge;
  }

  boolean isOwnBadge(String shown) {
    return MessageDigest.isEqual(badge.getBytes(UTF_8), shown.getBytes(UTF_8));
  }

  /** Removes the derived values of any cluster from a text. */
  static String redact(String text) {
    return DERIVED.matcher(text).replaceAll("(hidden)");
  }

  private static String derive(String purpose, ClusterSettings settings) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(settings.secret().orElse("no secret").getBytes(UTF_8), HMAC));
      byte[] digest = mac.doFinal((purpose + '\0' + settings.name()).getBytes(UTF_8));
      return PREFIX + HexFormat.of().formatHex(digest);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java platform has " + HMAC, e);
    }
  }
}
