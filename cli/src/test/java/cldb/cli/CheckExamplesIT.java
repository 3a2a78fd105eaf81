package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each buggy example gives the report that the page on checks shows for it. */
class CheckExamplesIT {
  private static final Path ROOT = Path.of(System.getProperty("cldb.root"));
  private static final Path EXAMPLES = ROOT.resolve("test-kernels/checks");

  @TestFactory
  Stream<DynamicTest> reportsAreAsDocumented() throws IOException {
    String page = Files.readString(ROOT.resolve("docs/checks.md"));
    try (Stream<Path> files = Files.list(EXAMPLES)) {
      List<String> names =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".json"))
              .toList();
      return names.stream().map(name -> DynamicTest.dynamicTest(name, () -> check(page, name)));
    }
  }

  private static void check(String page, String launchFile)
      throws IOException, InterruptedException {
    Matcher shown =
        Pattern.compile("\\$ cldb (run .*" + Pattern.quote(launchFile) + ")\n([^`]*)```")
            .matcher(page);
    assertTrue(shown.find(), "the page does not run " + launchFile);
    List<String> command = new ArrayList<>(List.of(System.getProperty("cldb.command")));
    command.addAll(List.of(shown.group(1).split(" ")));
    Process process =
        new ProcessBuilder(command).directory(EXAMPLES.toFile()).redirectErrorStream(true).start();
    assertEquals(shown.group(2), new String(process.getInputStream().readAllBytes(), UTF_8));
    assertEquals(1, process.waitFor());
  }
}
