package dev.weir.internal.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes connections from one loopback port to another, as {@code kubectl port-forward} does. */
final class PortForward implements Closeable {
  private final List<Closeable> sockets = new CopyOnWriteArrayList<>();

  private interface Pump {
    void run() throws IOException;
  }

  PortForward(int from, int to) throws IOException {
    ServerSocket entrance = new ServerSocket(from, 50, Binding.LOOPBACK);
    sockets.add(entrance);
    start(
        () -> {
          while (true) {
            Socket near = entrance.accept();
            Socket far = new Socket(Binding.LOOPBACK, to);
            sockets.addAll(List.of(near, far));
            start(() -> copy(near, far));
            start(() -> copy(far, near));
          }
        });
  }

  private static void copy(Socket from, Socket to) throws IOException {
    try (to) {
      from.getInputStream().transferTo(to.getOutputStream());
    }
  }

  private static void start(Pump pump) {
    new Thread(
            () -> {
              try {
                pump.run();
              } catch (IOException ignored) {
                // Closed.
              }
            })
        .start();
  }

  @Override
  public void close() throws IOException {
    for (Closeable socket : sockets) {
      socket.close();
    }
  }
}
