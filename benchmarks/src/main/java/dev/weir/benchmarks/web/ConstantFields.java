package dev.weir.benchmarks.web;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Sends the busy key's header fields and decides nothing: the least that any limiter costs. */
@WebFilter("/api/fields")
public class ConstantFields implements Filter {
  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    var answer = (HttpServletResponse) response;
    answer.setHeader("X-RateLimit-Limit", "6000000000");
    answer.setHeader("X-RateLimit-Remaining", "5999000000");
    answer.setHeader("X-RateLimit-Reset", "30");
    answer.setHeader("RateLimit-Policy", "\"sliding-busy\";q=6000000000;w=60");
    answer.setHeader("RateLimit", "\"sliding-busy\";r=5999000000;t=30");
    chain.doFilter(request, response);
  }
}
