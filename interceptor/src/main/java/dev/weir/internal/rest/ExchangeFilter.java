package dev.weir.internal.rest;

import dev.weir.internal.cdi.Limits;
import dev.weir.internal.cdi.Request;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/**
 * Frames every request. JAX-RS knows neither the socket's peer nor when a streamed answer has
 * ended, and skips its response filters on some errors; the servlet container misses nothing.
 */
final class ExchangeFilter implements Filter {
  private final Limits limits;

  ExchangeFilter(Limits limits) {
    this.limits = limits;
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    var http = (HttpServletRequest) request;
    var answer = (HttpServletResponse) response;
    if (http.getHeader("Origin") != null) {
      answer = new CrossOriginResponse(answer);
    }
    var exchange = new Exchange(limits, http, answer);
    Request forwarder = Request.CURRENT.get();
    Request.CURRENT.set(exchange);
    request.setAttribute(Exchange.ATTRIBUTE, exchange);
    boolean returned = false;
    try {
      chain.doFilter(request, answer);
      returned = true;
    } finally {
      Request.CURRENT.set(forwarder);
      if (forwarder != null && !request.isAsyncStarted()) {
        request.setAttribute(Exchange.ATTRIBUTE, forwarder);
      }
      if (exchange.unfinished()) {
        endWith(request, exchange, returned ? answer.getStatus() : 500);
      }
    }
  }

  private static void endWith(ServletRequest request, Exchange exchange, int status) {
    try {
      if (request.isAsyncStarted()) {
        request.getAsyncContext().addListener(new End(exchange));
      }
    } catch (IllegalStateException justCompleted) {
      exchange.end(status);
    }
    // Asked again, because another thread may have completed it before the listener was there.
    if (!request.isAsyncStarted()) {
      exchange.end(status);
    }
  }

  private record End(Exchange exchange) implements AsyncListener {
    @Override
    public void onComplete(AsyncEvent event) {
      exchange.end(exchange.response().getStatus());
    }

    @Override
    public void onError(AsyncEvent event) {
      exchange.end(500);
    }

    @Override
    public void onTimeout(AsyncEvent event) {
      exchange.end(500);
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
      event.getAsyncContext().addListener(this);
    }
  }
}
