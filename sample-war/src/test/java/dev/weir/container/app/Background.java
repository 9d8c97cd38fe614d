package dev.weir.container.app;

import dev.weir.RateLimitExceededException;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.inject.Inject;

/** Limited calls that no request makes. */
@Singleton
@Startup
public class Background {
  @Inject Supplier supplier;
  private int admittedAtStartup;

  @PostConstruct
  void start() {
    for (int i = 0; i < 5; i++) {
      try {
        supplier.ask();
        admittedAtStartup++;
      } catch (RateLimitExceededException e) {
        break;
      }
    }
  }

  public int admittedAtStartup() {
    return admittedAtStartup;
  }
}
