package dev.weir.container.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.RateLimit;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/** One call at a time, in each of the ways in which work can outlast its method. */
@Path("slots")
@RequestScoped
@RateLimit(name = "slot", concurrency = 1, key = Api.KEY)
@SuppressWarnings("FutureReturnValueIgnored")
public class Slots {
  @Inject Jobs jobs;

  @GET
  @Path("quick")
  public String quick() {
    return "ok";
  }

  @GET
  @Path("quick-output")
  public StreamingOutput quickOutput() {
    return out -> {
      try (out) {
        out.write('.');
      }
    };
  }

  @GET
  @Path("quick-input")
  public InputStream quickInput() {
    return new ByteArrayInputStream(new byte[10]);
  }

  @GET
  @Path("throws")
  public String fail() {
    throw new IllegalStateException("Thrown on purpose");
  }

  @GET
  @Path("times-out")
  public void timeOut(@Suspended AsyncResponse answer) {
    answer.setTimeout(50, TimeUnit.MILLISECONDS);
  }

  @GET
  @Path("blocking")
  public String blocking(@HeaderParam("X-Key") String key) {
    return jobs.begin(key).join();
  }

  @GET
  @Path("stage")
  public CompletionStage<String> stage(@HeaderParam("X-Key") String key) {
    return jobs.begin(key);
  }

  @GET
  @Path("suspended")
  public void suspended(@HeaderParam("X-Key") String key, @Suspended AsyncResponse answer) {
    jobs.begin(key)
        .handle(
            (result, failure) -> failure == null ? answer.resume(result) : answer.resume(failure));
  }

  @GET
  @Path("streamed")
  public StreamingOutput streamed(@HeaderParam("X-Key") String key) {
    return out -> {
      out.write(new byte[20_000]);
      out.flush();
      out.write(jobs.begin(key).join().getBytes(UTF_8));
    };
  }

  @GET
  @Path("events")
  @Produces(MediaType.SERVER_SENT_EVENTS)
  public void events(
      @HeaderParam("X-Key") String key, @Context SseEventSink sink, @Context Sse sse) {
    sink.send(sse.newEvent("begun"));
    jobs.begin(key).whenComplete((result, failure) -> sink.close());
  }

  @GET
  @Path("heartbeats")
  @Produces(MediaType.SERVER_SENT_EVENTS)
  public void heartbeats(
      @HeaderParam("X-Key") String key, @Context SseEventSink sink, @Context Sse sse) {
    jobs.begin(key);
    beat(sink, sse);
  }

  /** Never closes the sink: a write that fails is all that tells of a lost client. */
  private static void beat(SseEventSink sink, Sse sse) {
    sink.send(sse.newEvent("beat"))
        .thenRunAsync(
            () -> beat(sink, sse), CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS));
  }
}
