package cldb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Does what a page of the manual says. In a {@code console} block, a line after {@code $} is run,
 * one after the debugger's prompt is typed to it, and the others must come out in their order. A
 * {@code diff} block is applied.
 */
class WalkThroughsIT {
  private static final Path ROOT = Path.of(System.getProperty("cldb.root"));
  private static final Pattern BLOCK = Pattern.compile("(?s)```(console|diff)\n(.*?)```");
  private static final String PROMPT = "(cldb) ";

  @TempDir Path folder;
  private final List<String> command = new ArrayList<>();
  private int linesCompared;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "README.md",
        "docs/wrong-value.md",
        "docs/other-gpu.md",
        "docs/tutorial.md",
        "docs/ci.md"
      })
  void goesAsItIsWritten(String page) throws Exception {
    Matcher block = BLOCK.matcher(Files.readString(ROOT.resolve(page)));
    while (block.find()) {
      List<String> lines = block.group(2).lines().filter(line -> !line.equals("...")).toList();
      if (block.group(1).equals("diff")) {
        runCommand();
        edit(lines);
        continue;
      }
      for (String line : lines) {
        if (line.startsWith("$ ")) {
          runCommand();
        }
        command.add(line);
      }
    }
    runCommand();
    assertThat(linesCompared).isGreaterThan(5);
  }

  private void runCommand() throws Exception {
    if (command.isEmpty()) {
      return;
    }
    String line = command.removeFirst().substring("$ ".length());
    if (line.startsWith("cd ")) {
      copy(ROOT.resolve(line.substring("cd ".length())));
      return;
    }
    Files.writeString(folder.resolve(".typed"), linesAfter(PROMPT, command));
    Transcript shown = Transcript.ofShell(folder, "{ " + line + "; } <.typed 2>&1");
    if (command.isEmpty()) {
      assertThat(shown.exitCode()).as(shown.out()).isZero();
      return;
    }
    // The sign of a NaN is the processor's choice.
    assertThat(shown.out().replace("-nan", "nan").lines()).as(line).containsSubsequence(command);
    if (command.stream().noneMatch(expected -> expected.matches("\\(cldb\\) .*|.*error: .*"))) {
      assertThat(shown.out()).doesNotContain("error: ");
    }
    linesCompared += command.size();
    command.clear();
  }

  private void edit(List<String> diff) throws IOException {
    Path file = folder.resolve(diff.getFirst().substring("--- ".length()));
    List<String> changes = diff.subList(1, diff.size());
    String text = Files.readString(file);
    assertThat(text).containsOnlyOnce(linesAfter("-", changes));
    Files.writeString(file, text.replace(linesAfter("-", changes), linesAfter("+", changes)));
  }

  private static String linesAfter(String mark, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(mark))
        .map(line -> line.substring(mark.length()) + "\n")
        .collect(Collectors.joining());
  }

  private void copy(Path example) throws IOException {
    try (Stream<Path> files = Files.list(example)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
  }
}
