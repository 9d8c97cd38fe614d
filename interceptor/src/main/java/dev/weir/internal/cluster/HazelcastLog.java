package dev.weir.internal.cluster;

import com.hazelcast.logging.AbstractLogger;
import com.hazelcast.logging.ILogger;
import com.hazelcast.logging.LogEvent;
import com.hazelcast.logging.LoggerFactory;
import java.lang.System.Logger;
import java.util.logging.Level;
import org.jspecify.annotations.Nullable;

/**
 * Hazelcast's log, without the cluster name and turned down: it has dozens of warnings for each
 * fault that Weir reports in one line. They appear at DEBUG.
 */
final class HazelcastLog extends AbstractLogger implements LoggerFactory {
  private static final Logger LOG = System.getLogger("dev.weir.hazelcast");

  @Override
  public ILogger getLogger(String name) {
    return this;
  }

  @Override
  public void log(Level level, @Nullable String message) {
    log(level, message, null);
  }

  @Override
  public void log(Level level, @Nullable String message, @Nullable Throwable thrown) {
    if (isLoggable(level)) {
      LOG.log(turnedDown(level), ClusterKeys.redact(String.valueOf(message)), thrown);
    }
  }

  @Override
  @SuppressWarnings("removal") // Still abstract.
  public void log(LogEvent event) {
    log(event.getLogRecord().getLevel(), event.getLogRecord().getMessage());
  }

  @Override
  public Level getLevel() {
    return Level.ALL;
  }

  @Override
  public boolean isLoggable(Level level) {
    return LOG.isLoggable(turnedDown(level));
  }

  private static Logger.Level turnedDown(Level level) {
    if (level.intValue() >= Level.SEVERE.intValue()) {
      return Logger.Level.WARNING;
    }
    return level.intValue() >= Level.INFO.intValue() ? Logger.Level.DEBUG : Logger.Level.TRACE;
  }
}
