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
import org.jspecify.annotations.Nullable;

/**
 * Frames every request. JAX-RS knows neither the socket's peer nor when a streamed answer has
 * ended, and skips its response filters on some errors; the servlet container misses nothing.
 */
final class ExchangeFilter implements Filter {
  private static final System.Logger LOG = System.getLogger("dev.weir");

  private final Limits limits;
  private final boolean hasErrorPages;

  ExchangeFilter(Limits limits, boolean hasErrorPages) {
    this.limits = limits;
    this.hasErrorPages = hasErrorPages;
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
    } catch (ServletException | RuntimeException e) {
      // Jersey answers an unmapped exception with 500 and then throws it on. With no error page to
      // show for it, all that Payara would do is log it and wipe the answer's headers.
      if (hasErrorPages
          || !exchange.limited()
          || !answer.isCommitted()
          || answer.getStatus() != 500) {
        throw e;
      }
      LOG.log(System.Logger.Level.WARNING, "A resource threw an exception that nothing maps", e);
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

  /**
   * WildFly warns at deployment of any listener that has no public constructor without arguments.
   */
  public static class End implements AsyncListener {
    private final @Nullable Exchange exchange;

    public End() {
      this(null);
    }

    End(@Nullable Exchange exchange) {
      this.exchange = exchange;
    }

    @Override
    public void onComplete(AsyncEvent event) {
      end(false);
    }

    @Override
    public void onError(AsyncEvent event) {
      end(true);
    }

    @Override
    public void onTimeout(AsyncEvent event) {
      end(true);
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
      event.getAsyncContext().addListener(this);
    }

    private void end(boolean failed) {
      if (exchange != null && exchange.unfinished()) {
        exchange.end(failed ? 500 : exchange.response().getStatus());
      }
    }
  }
}
