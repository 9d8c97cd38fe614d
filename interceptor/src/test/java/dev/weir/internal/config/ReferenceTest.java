package dev.weir.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReferenceTest {
  private static final Path REFERENCE = Path.of("..", "docs", "configuration.md");

  @Test
  void listsExactlyTheAttributes() throws IOException {
    assertThat(rowsUnder("Policy attributes"))
        .containsExactlyInAnyOrderElementsOf(
            Attributes.all().stream().map(Property::name).toList());
  }

  @Test
  void listsExactlyTheSettings() throws IOException {
    assertThat(rowsUnder("Settings"))
        .containsExactlyInAnyOrderElementsOf(
            SettingsReader.all().stream().map(Property::name).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"configuration.md", "choosing.md"})
  void everyExampleDeploys(String page) throws IOException {
    assertThat(
            Pattern.compile("(?s)```properties(.*?)```")
                .matcher(Files.readString(REFERENCE.resolveSibling(page)))
                .results())
        .isNotEmpty()
        .allSatisfy(example -> assertThat(Deployment.with(example.group(1)).faults()).isEmpty());
  }

  private static List<String> rowsUnder(String heading) throws IOException {
    return Files.readAllLines(REFERENCE).stream()
        .dropWhile(line -> !line.equals("## " + heading))
        .skip(1)
        .takeWhile(line -> !line.startsWith("#"))
        .filter(line -> line.startsWith("| `"))
        .map(line -> line.substring(3, line.indexOf('`', 3)))
        .toList();
  }
}
