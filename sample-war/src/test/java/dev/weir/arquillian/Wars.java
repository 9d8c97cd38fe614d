package dev.weir.arquillian;

import dev.weir.RateLimit;
import java.io.File;
import java.net.URI;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** The start of every test application. */
public final class Wars {
  private Wars() {}

  /** The packaged library jar, as users get it. */
  public static File library() {
    var code = RateLimit.class.getProtectionDomain().getCodeSource().getLocation();
    return new File(URI.create(code.toString()));
  }

  /** A WAR at {@code /name} that holds the library and these MicroProfile Config properties. */
  public static WebArchive withWeir(String name, String properties) {
    return ShrinkWrap.create(WebArchive.class, name + ".war")
        .addAsLibrary(library())
        .addAsResource(new StringAsset(properties), "META-INF/microprofile-config.properties");
  }
}
