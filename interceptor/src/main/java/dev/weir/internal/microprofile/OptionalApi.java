package dev.weir.internal.microprofile;

/** The APIs that only some servers have. */
enum OptionalApi {
  HEALTH("org.eclipse.microprofile.health.HealthCheck"),
  METRICS("org.eclipse.microprofile.metrics.MetricRegistry"),
  TELEMETRY("io.opentelemetry.api.metrics.Meter");

  private final String className;

  OptionalApi(String className) {
    this.className = className;
  }

  boolean isPresent() {
    try {
      Class.forName(className, false, OptionalApi.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
