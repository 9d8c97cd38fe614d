package dev.weir.container.app;

import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.lang.reflect.Method;
import java.util.Map;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** What the server gave the application before the library came. */
@Path("host")
public class Host {
  public static class Renamed {
    @JsonbProperty("by-jsonb")
    public String value = "yes";
  }

  @GET
  @Path("spelled/{any}")
  public String spelled() {
    return "ok";
  }

  @GET
  @Path("json")
  @Produces(MediaType.APPLICATION_JSON)
  public Renamed json() {
    return new Renamed();
  }

  /** By reflection, since WildFly has no JCache. With two providers the look-up throws. */
  @GET
  @Path("jcache")
  public String jcache() throws ReflectiveOperationException {
    return Class.forName("javax.cache.Caching")
        .getMethod("getCachingProvider")
        .invoke(null)
        .getClass()
        .getName();
  }

  @GET
  @Path("grid")
  @SuppressWarnings({"unchecked", "BanJNDI"})
  public String grid() throws NamingException, ReflectiveOperationException {
    Method getMap =
        Class.forName("com.hazelcast.core.HazelcastInstance").getMethod("getMap", String.class);
    var map =
        (Map<String, String>) getMap.invoke(InitialContext.doLookup("payara/Hazelcast"), "host");
    map.put("key", "kept");
    return map.get("key");
  }
}
