package dev.weir.client;

import jakarta.annotation.Priority;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.ClientResponseContext;
import jakarta.ws.rs.client.ClientResponseFilter;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Holds a request until its turn, and repeats it while it is refused. It is the filter nearest to
 * the wire, so the application's filters see one request and its final answer.
 */
@Priority(Integer.MAX_VALUE)
final class BackoffFilter implements ClientRequestFilter, ClientResponseFilter {
  private static final String FIRST_ATTEMPT = BackoffFilter.class.getName();
  private static final Set<String> IDEMPOTENT =
      Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE", "QUERY");

  private final int maxRetries;
  private final long maxNanos;
  private final Time time;

  private record FirstAttempt(Origin origin, Allowance.Flight flight, long deadlineNanos) {}

  BackoffFilter(int maxRetries, Duration maxTime, Time time) {
    this.maxRetries = maxRetries;
    this.maxNanos = Math.min(TimeUnit.NANOSECONDS.convert(maxTime), Long.MAX_VALUE / 2);
    this.time = time;
  }

  @Override
  public void filter(ClientRequestContext request) {
    long deadlineNanos = time.nanos() + maxNanos;
    Origin origin = Origin.of(request.getClient(), request.getUri(), time);
    Origin.Turn turn;
    try {
      turn = origin.awaitTurn(deadlineNanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ProcessingException("Interrupted while waiting for a rate limit", e);
    }
    if (turn instanceof Allowance.Flight flight) {
      request.setProperty(FIRST_ATTEMPT, new FirstAttempt(origin, flight, deadlineNanos));
    } else if (turn instanceof Origin.Closed closed) {
      request.abortWith(
          Response.status(closed.status())
              .header(HttpHeaders.RETRY_AFTER, Long.toString(closed.seconds()))
              .build());
    }
  }

  @Override
  public void filter(ClientRequestContext request, ClientResponseContext response)
      throws IOException {
    Optional<RecordedBody> body = BodyRecorder.stop(request);
    if (!(request.getProperty(FIRST_ATTEMPT) instanceof FirstAttempt first)) {
      return; // A filter answered in the server's place.
    }
    request.removeProperty(FIRST_ATTEMPT);
    try {
      repeatWhileRefused(first, request, body, response);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void repeatWhileRefused(
      FirstAttempt first,
      ClientRequestContext request,
      Optional<RecordedBody> body,
      ClientResponseContext response)
      throws IOException, InterruptedException {
    Origin origin = first.origin();
    Allowance.Flight flight = first.flight();
    for (int retries = 0; ; retries++) {
      Answer answer = new Answer(response.getStatus(), response::getHeaderString, time.instant());
      if (!answer.isRefusal()) {
        origin.answered(flight, answer.quota());
        return;
      }
      Optional<Transport> transport = Transport.of(request, response);
      boolean repeat =
          retries < maxRetries
              && transport.isPresent()
              && (answer.status() == 429 || IDEMPOTENT.contains(request.getMethod()))
              && (!request.hasEntity() || body.isPresent());
      // A guess is no reason to hold the other calls back once this one has given up.
      Duration wait = answer.waitAtLeast(repeat ? guess(retries) : Duration.ZERO);
      origin.refused(flight, answer.status(), wait);
      if (!repeat) {
        return;
      }
      transport.get().releaseConnection();
      if (!(origin.awaitTurn(first.deadlineNanos()) instanceof Allowance.Flight next)) {
        return;
      }
      flight = next;
      BodyRecorder.replay(request, body, transport.get());
    }
  }

  private static Duration guess(int retries) {
    return Duration.ofSeconds(1L << Math.min(retries, 10));
  }
}
