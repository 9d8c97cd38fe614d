package dev.weir.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How one kind of server is started, and how it reports on archives in its deployment folder. */
interface Distribution {
  /**
   * Prepares {@code directory} for one server and returns the arguments of its JVM. The server must
   * never close an idle HTTP connection: a request that meets the close fails.
   *
   * @param port where it serves HTTP, and the first of a block that it may use
   */
  List<String> install(Path directory, int port) throws IOException;

  /** What it logs when it has started. */
  String readyLine();

  /** The folder, below its directory, that it watches for archives. */
  String deployments();

  Markers markers();

  /** The endings of the files that the server puts beside an archive. */
  record Markers(String deployed, String failed, String undeployed) {}
}
