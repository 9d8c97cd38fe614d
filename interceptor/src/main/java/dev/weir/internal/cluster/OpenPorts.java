package dev.weir.internal.cluster;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Tries many addresses side by side. Most of the ten ports of a host are closed, and Hazelcast
 * would wait five seconds at each.
 */
final class OpenPorts {
  /** Long enough for the second try of a lost packet, which comes after one second. */
  private static final long PATIENCE_NANOS = SECONDS.toNanos(3) / 2;

  /** Leaves the application its file descriptors. */
  private static final int AT_ONCE = 256;

  private OpenPorts() {}

  /** The addresses that accept a connection. */
  static List<InetSocketAddress> among(Collection<InetSocketAddress> addresses) {
    List<InetSocketAddress> all = List.copyOf(addresses);
    List<InetSocketAddress> open = new ArrayList<>();
    for (int from = 0; from < all.size(); from += AT_ONCE) {
      try {
        sweep(all.subList(from, Math.min(all.size(), from + AT_ONCE)), open);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return open;
  }

  private static void sweep(List<InetSocketAddress> addresses, List<InetSocketAddress> open)
      throws IOException {
    List<SocketChannel> channels = new ArrayList<>();
    try (Selector selector = Selector.open()) {
      int pending = 0;
      for (InetSocketAddress address : addresses) {
        SocketChannel channel = SocketChannel.open();
        channels.add(channel);
        channel.configureBlocking(false);
        try {
          if (channel.connect(address)) {
            open.add(address);
          } else {
            channel.register(selector, SelectionKey.OP_CONNECT, address);
            pending++;
          }
        } catch (IOException | UnsupportedAddressTypeException unreachable) {
          channel.close();
        }
      }
      long deadline = System.nanoTime() + PATIENCE_NANOS;
      while (pending > 0 && System.nanoTime() - deadline < 0) {
        long millis = Math.max(1, NANOSECONDS.toMillis(deadline - System.nanoTime()));
        pending -= selector.select(key -> finish(key, open), millis);
      }
    } finally {
      for (SocketChannel channel : channels) {
        channel.close();
      }
    }
  }

  private static void finish(SelectionKey key, List<InetSocketAddress> open) {
    key.cancel();
    try {
      if (((SocketChannel) key.channel()).finishConnect()) {
        open.add((InetSocketAddress) key.attachment());
      }
    } catch (IOException ignored) {
      // Refused, as most are.
    }
  }
}
