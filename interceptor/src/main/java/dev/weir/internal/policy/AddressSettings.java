package dev.weir.internal.policy;

/** How the caller's address is found, and how much of it identifies an IPv6 caller. */
public record AddressSettings(
    AddressRanges trustedProxies, String forwardedHeader, int ipv6Prefix) {}
