package dev.weir.nodes;

import dev.weir.Algorithm;
import dev.weir.RateLimit;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.ext.Provider;
import java.util.concurrent.atomic.AtomicInteger;

/** Limits that the shop has no use for. Their windows are so long that no test sees one end. */
@ApplicationScoped
@Path("probes")
public class Probes {
  @GET
  @Path("sliding-window")
  @RateLimit("50/30days")
  public String slidingWindow() {
    return "ok";
  }

  @GET
  @Path("fixed-window")
  @RateLimit(value = "50/365days", algorithm = Algorithm.FIXED_WINDOW)
  public String fixedWindow() {
    return "ok";
  }

  @GET
  @Path("token-bucket")
  @RateLimit(value = "50/30days", algorithm = Algorithm.TOKEN_BUCKET)
  public String tokenBucket() {
    return "ok";
  }

  /** Answers with the time at which the call was let through. */
  @GET
  @Path("leaky-bucket")
  @RateLimit(value = "20/s", algorithm = Algorithm.LEAKY_BUCKET)
  public String leakyBucket() {
    return String.valueOf(System.currentTimeMillis());
  }

  @GET
  @Path("layers")
  @RateLimit(name = "per-key", value = "10/30days", key = "header:X-API-Key")
  @RateLimit(name = "per-address", value = "25/30days", key = "ip")
  @RateLimit(name = "overall", value = "40/30days", key = "global")
  public String layers() {
    return "ok";
  }

  @GET
  @Path("thousand")
  @RateLimit("1000/30days")
  public String thousand() {
    return "ok";
  }

  @GET
  @Path("stock-refusals")
  public String stockRefusals() {
    return StockRefusals.count.toString();
  }

  /** Counts on the server what a retrying client hides from its caller. */
  @Provider
  public static class StockRefusals implements ContainerResponseFilter {
    static final AtomicInteger count = new AtomicInteger();

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
      if (response.getStatus() == 429 && request.getUriInfo().getPath().contains("stock/")) {
        count.incrementAndGet();
      }
    }
  }
}
