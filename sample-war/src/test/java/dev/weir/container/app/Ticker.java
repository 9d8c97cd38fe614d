package dev.weir.container.app;

import dev.weir.RateLimit;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.Timeout;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import java.util.concurrent.atomic.AtomicInteger;

/** An EJB whose timers are limited. */
@Stateless
public class Ticker {
  static final AtomicInteger TICKS = new AtomicInteger();

  @Resource TimerService timers;

  public void setTimers() {
    for (int i = 0; i < 4; i++) {
      timers.createSingleActionTimer(1, new TimerConfig(null, false));
    }
  }

  @Timeout
  @SuppressWarnings("UnusedMethod") // The container calls it.
  @RateLimit(name = "ticks", value = "2/h")
  private void tick() {
    TICKS.incrementAndGet();
  }
}
