package dev.weir.internal.key;

import static java.lang.System.Logger.Level.WARNING;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.weir.internal.policy.AddressSettings;
import dev.weir.internal.policy.IpAddresses;
import inet.ipaddr.IPAddress;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Finds the caller's address. Thread-safe; never asks DNS. */
final class Addresses {
  private static final System.Logger LOG = System.getLogger(Addresses.class.getName());

  private static final int MAX_CACHED = 10_000;

  /** Room for a bracketed IPv6 address with a zone and a port. */
  private static final int MAX_LENGTH = 80;

  private final AddressSettings settings;
  private final AtomicBoolean warned = new AtomicBoolean();
  private final Cache<String, Address> parsed =
      Caffeine.newBuilder().maximumSize(MAX_CACHED).executor(Runnable::run).build();

  Addresses(AddressSettings settings) {
    this.settings = settings;
  }

  /**
   * The socket's peer or, if that is a trusted proxy, the nearest hop that is not. Whatever stands
   * further left, the caller wrote. A hop without an address counts as the proxy that reported it.
   *
   * @return null outside a request
   */
  @Nullable Address ofCaller(CallFacts call) {
    String peer = call.peer();
    Address address = peer == null ? null : parse(peer);
    if (address == null) {
      return null;
    }
    if (!address.trusted()) {
      warnIfForwarded(call, address);
      return address;
    }
    var hops = new Hops(settings.forwardedHeader(), call.headers(settings.forwardedHeader()));
    while (address.trusted()) {
      String hop = hops.previous();
      Address nearer = hop == null ? null : parse(hop);
      if (nearer == null) {
        break;
      }
      address = nearer;
    }
    return address;
  }

  /** An address with or without brackets and a port; null if the text is none. */
  @Nullable Address parse(String text) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    String host = withoutPort(text);
    Address address = parsed.getIfPresent(host);
    if (address == null) {
      IPAddress ip = IpAddresses.parse(host);
      // An IPv6 prefix is accepted because that is how such a caller is shown.
      if (ip == null || (ip.isIPv4() && ip.isPrefixed())) {
        return null;
      }
      address = describe(ip.isPrefixed() ? ip.withoutPrefixLength().getLower() : ip);
      parsed.put(host, address);
    }
    return address;
  }

  private Address describe(IPAddress ip) {
    String text = ip.toCanonicalString();
    String caller =
        ip.isIPv4() || ip.isLoopback()
            ? text
            : ip.toPrefixBlock(settings.ipv6Prefix()).toCanonicalString();
    return new Address(ip, text, new Key(Keys.IP, caller), settings.trustedProxies().contains(ip));
  }

  private static String withoutPort(String text) {
    int bracket = text.startsWith("[") ? text.indexOf(']') : -1;
    if (bracket > 0) {
      return text.substring(1, bracket);
    }
    int colon = text.indexOf(':');
    return colon >= 0 && colon == text.lastIndexOf(':') ? text.substring(0, colon) : text;
  }

  private void warnIfForwarded(CallFacts call, Address peer) {
    if (warned.get()) {
      return;
    }
    String header = settings.forwardedHeader();
    if (call.headers(header).isEmpty()) {
      header = Hops.FORWARDED;
      if (call.headers(header).isEmpty()) {
        return;
      }
    }
    if (warned.compareAndSet(false, true)) {
      LOG.log(
          WARNING,
          "Ignoring the header %s from %s, which is not a trusted proxy. If it is your proxy, all its callers count as one: add it to ratelimit.trusted-proxies, and name its header in ratelimit.forwarded-header. This is logged once."
              .formatted(header, peer.text()));
    }
  }
}
