package dev.weir.internal.store;

import java.util.concurrent.ThreadFactory;

/** Makes threads that keep no JVM alive, and that see the class loader of whoever started Weir. */
public final class DaemonThreads implements ThreadFactory {
  private final String name;
  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();

  public DaemonThreads(String name) {
    this.name = name;
  }

  @Override
  public Thread newThread(Runnable work) {
    Thread thread = new Thread(null, work, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(loader);
    return thread;
  }
}
