package dev.weir.harness;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.Map;
import java.util.UUID;

/** Stands in for an identity provider: signs MicroProfile JWTs with a key that it never stores. */
public final class Issuer {
  private static final String NAME = "https://id.shop.example";

  private final KeyPair keys;

  /** Makes a new key pair. */
  public Issuer() {
    try {
      var generator = KeyPairGenerator.getInstance("RSA");
      generator.initialize(2048);
      keys = generator.generateKeyPair();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The MicroProfile Config properties that make an application trust this issuer. */
  public Map<String, String> properties() {
    String publicKey = Base64.getEncoder().encodeToString(keys.getPublic().getEncoded());
    return Map.of("mp.jwt.verify.issuer", NAME, "mp.jwt.verify.publickey", publicKey);
  }

  /** A token that is valid for a week. Roles go in the claim {@code groups}, as a list. */
  public String token(String user, Map<String, ?> claims) {
    Instant now = Instant.now();
    var body =
        new JWTClaimsSet.Builder()
            .issuer(NAME)
            .subject(user)
            .claim("upn", user)
            .jwtID(UUID.randomUUID().toString())
            .issueTime(Date.from(now))
            .expirationTime(Date.from(now.plus(Duration.ofDays(7))));
    claims.forEach(body::claim);
    var header = new JWSHeader.Builder(JWSAlgorithm.RS256).type(JOSEObjectType.JWT).build();
    var token = new SignedJWT(header, body.build());
    try {
      token.sign(new RSASSASigner(keys.getPrivate()));
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
    return token.serialize();
  }
}
