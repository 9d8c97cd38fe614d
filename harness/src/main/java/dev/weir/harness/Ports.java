package dev.weir.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Free loopback ports, from below the range that systems give to outgoing connections. */
public final class Ports {
  /** How many ports a cluster member tries, from the first. */
  public static final int BLOCK = 10;

  private static final AtomicInteger next =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(20_000, 30_000));

  private Ports() {}

  /** The first of {@link #BLOCK} free ports in a row. This process gets no block twice. */
  public static int freeBlock() {
    while (true) {
      int first = next.getAndAdd(BLOCK);
      if (IntStream.range(first, first + BLOCK).allMatch(Ports::isFree)) {
        return first;
      }
    }
  }

  /** Whether nothing listens on the port. */
  public static boolean isFree(int port) {
    try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
