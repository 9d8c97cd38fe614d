package dev.weir.container.microprofile;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.MetricsData;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** An OTLP receiver on loopback that keeps the latest export of Weir's metrics. */
final class Collector implements AutoCloseable {
  private final HttpServer server;
  private volatile List<Sample> latest = List.of();

  Collector() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/metrics", this::receive);
    server.start();
  }

  /** The configuration that sends metrics here, and nothing anywhere else. */
  String properties() {
    return """
        otel.sdk.disabled=false
        otel.traces.exporter=none
        otel.logs.exporter=none
        otel.metrics.exporter=otlp
        otel.metric.export.interval=300
        otel.exporter.otlp.protocol=http/protobuf
        otel.exporter.otlp.endpoint=http://127.0.0.1:%d
        """
        .formatted(server.getAddress().getPort());
  }

  List<Sample> latest() {
    return latest;
  }

  private void receive(HttpExchange exchange) throws IOException {
    try (exchange) {
      InputStream body = exchange.getRequestBody();
      boolean zipped = exchange.getRequestHeaders().containsKey("Content-Encoding");
      latest =
          MetricsData.parseFrom(zipped ? new GZIPInputStream(body) : body)
              .getResourceMetricsList()
              .stream()
              .flatMap(resource -> resource.getScopeMetricsList().stream())
              .flatMap(scope -> scope.getMetricsList().stream())
              .filter(metric -> metric.getName().startsWith("weir."))
              .flatMap(Collector::samples)
              .toList();
      exchange.sendResponseHeaders(200, -1);
    }
  }

  /** Named as Prometheus would, so that one test reads both kinds of export. */
  private static Stream<Sample> samples(Metric metric) {
    String name = metric.getName().replace('.', '_') + (metric.hasSum() ? "_total" : "");
    List<NumberDataPoint> points =
        metric.hasSum()
            ? metric.getSum().getDataPointsList()
            : metric.getGauge().getDataPointsList();
    return points.stream().map(point -> new Sample(name, tags(point), (double) point.getAsInt()));
  }

  private static Map<String, String> tags(NumberDataPoint point) {
    return point.getAttributesList().stream()
        .collect(Collectors.toMap(tag -> tag.getKey(), tag -> tag.getValue().getStringValue()));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
