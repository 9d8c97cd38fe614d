package dev.weir.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.arquillian.Wars;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the packaged jar brings into a host. */
class LibraryJarIT {
  @AutoClose private final JarFile jar;

  LibraryJarIT() throws IOException {
    jar = new JarFile(Wars.library());
  }

  @Test
  void everyClassAndResourceIsInWeirsOwnNamespace() {
    assertThat(files())
        .allMatch(name -> name.startsWith("dev/weir/") || name.startsWith("META-INF/"))
        .noneMatch(name -> name.startsWith("META-INF/") && name.endsWith(".class"));
  }

  @Test
  void noBundledLibraryOffersAServiceToTheHost() throws IOException {
    List<String> services =
        files().stream()
            .filter(name -> name.matches("META-INF/services/(?!dev\\.weir).*"))
            .toList();

    assertThat(services).isNotEmpty();
    for (String service : services) {
      assertThat(text(service)).as(service).doesNotContain("shaded");
    }
  }

  @Test
  void licencesAndNoticesAreKept() throws IOException {
    assertThat(text("META-INF/LICENSE")).contains("Apache License");
    assertThat(text("META-INF/NOTICE")).contains("com.hazelcast");
    assertThat(text("META-INF/BUNDLED.txt")).containsPattern("Hazelcast \\d");
    assertThat(files()).contains("META-INF/THIRD-PARTY.txt", "META-INF/LICENSE-ClassGraph.txt");
  }

  @Test
  void scannersCanReadTheBundledVersions() throws IOException {
    for (String library :
        List.of(
            "com.hazelcast/hazelcast",
            "com.github.ben-manes.caffeine/caffeine",
            "com.github.seancfoley/ipaddress")) {
      assertThat(text("META-INF/maven/" + library + "/pom.properties"))
          .containsPattern("version=\\d+\\.\\d+");
    }
  }

  private List<String> files() {
    return jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName).toList();
  }

  private String text(String name) throws IOException {
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
  }
}
