package dev.weir.container.app;

import dev.weir.RateLimit;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;

/** Limits that stand somewhere else than on the method that runs. Each allows two calls. */
public final class Inheritance {
  private Inheritance() {}

  public interface Described {
    @GET
    @RateLimit(value = "2/min", key = Api.KEY)
    String get();
  }

  @RequestScoped
  @Path("by-interface")
  public static class ByInterface implements Described {
    @Override
    public String get() {
      return "ok";
    }
  }

  public interface Finder<T> {
    @RateLimit(value = "2/min", key = Api.KEY)
    String find(T id);
  }

  @Path("by-generic-interface")
  public static class ByGenericInterface implements Finder<String> {
    @GET
    @Override
    public String find(@QueryParam("id") String id) {
      return "ok";
    }
  }

  @RateLimit(value = "2/min", key = Api.KEY)
  public abstract static class Base {
    @Context
    public void setUri(UriInfo uri) {}

    @GET
    public String get() {
      return "ok";
    }
  }

  @RequestScoped
  @Path("by-superclass")
  public static class BySuperclass extends Base {}

  @RequestScoped
  @Path("locators")
  public static class Root {
    @Path("limited/{id}")
    @RateLimit(value = "2/min", key = Api.KEY)
    public Child limited() {
      return new Child();
    }

    @Path("{name}/{id}")
    public Child free() {
      return new Child();
    }

    @Path("own")
    public LimitedChild own() {
      return new LimitedChild();
    }

    @Path("both")
    @RateLimit(name = "both", value = "2/min", key = Api.KEY)
    public LimitedChild both() {
      return new LimitedChild();
    }
  }

  @Path("by-parent-class")
  @RateLimit(value = "2/min", key = Api.KEY)
  public static class LimitedRoot {
    @Path("child")
    public Child child() {
      return new Child();
    }
  }

  public static class Child {
    @GET
    public String get() {
      return "ok";
    }

    @Path("deeper")
    public Leaf deeper() {
      return new Leaf();
    }

    @Path("guarded")
    @RateLimit(value = "2/min", key = Api.KEY)
    public Leaf guarded() {
      return new Leaf();
    }
  }

  public static class Leaf {
    @GET
    public String get() {
      return "ok";
    }
  }

  public static class LimitedChild {
    @GET
    @RateLimit(name = "both")
    public String get() {
      return "ok";
    }
  }
}
