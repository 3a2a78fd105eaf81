package cldb.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.frontend.source.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Compiles each file under {@code cases}. A comment {@code // error: TEXT} or {@code // warning:
 * TEXT} expects a message holding TEXT on its line, and there must be no others. A first line of
 * {@code // options: ...} gives build options. Values are tested with {@code _Static_assert}.
 */
class DiagnosticsTest {
  private static final Path CASES = Path.of("src/test/resources/cldb/frontend/cases");
  private static final Pattern EXPECTATION = Pattern.compile("// (error|warning): (.*?)(?= //|$)");
  private static final String OPTIONS = "// options:";

  private static List<Path> cases() throws IOException {
    try (Stream<Path> files = Files.list(CASES)) {
      return files.sorted().toList();
    }
  }

  private static String optionsOf(String text) {
    return text.lines()
        .limit(1)
        .filter(line -> line.startsWith(OPTIONS))
        .map(line -> line.substring(OPTIONS.length()))
        .findFirst()
        .orElse("");
  }

  @TestFactory
  Stream<DynamicTest> eachCaseGivesItsDiagnostics() throws IOException {
    return cases().stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.getFileName().toString(), () -> check(Files.readString(file))));
  }

  @TestFactory
  Stream<DynamicTest> eachCaseMeansTheSameAsWindowsSavesIt() throws IOException {
    return cases().stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.getFileName().toString(),
                    () -> {
                      String text = Files.readString(file);
                      String saved =
                          (char) 0xFEFF + text.stripTrailing().replace("\n", "\r\n") + "\0";
                      assertEquals(
                          SmallLibrary.build(text, optionsOf(text)).log(),
                          SmallLibrary.build(saved, optionsOf(text)).log());
                    }));
  }

  @Test
  void pointsAtTheBraceThatIsNotClosed() {
    String text =
        """
        void f(int a,
               int b) {
          for (;
               a < b; a++) {
            b--;
          }
          if (a) {
            a++;
        }

        void g(void) {}
        """;
    Diagnostic error = SmallLibrary.build(text, "").diagnostics().getFirst();
    assertEquals(
        "test.cl:7:10: note: this '{' seems to be the one that is not closed",
        error.notes().getFirst().headline());
  }

  private static void check(String text) {
    Compilation compilation = SmallLibrary.build(text, optionsOf(text));
    List<Diagnostic> unexplained = new ArrayList<>(compilation.diagnostics());
    List<String> problems = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      for (Matcher expected = EXPECTATION.matcher(lines.get(i)); expected.find(); ) {
        if (!removeFirst(
            unexplained, i + 1, expected.group(1).equals("error"), expected.group(2))) {
          problems.add("line " + (i + 1) + " lacks " + expected.group());
        }
      }
    }
    unexplained.forEach(diagnostic -> problems.add("unexpected " + diagnostic.headline()));
    assertEquals("", String.join("\n", problems));
    assertEquals(!text.contains("// error:"), compilation.unit().isPresent());
  }

  private static boolean removeFirst(
      List<Diagnostic> diagnostics, int line, boolean error, String text) {
    return diagnostics.stream()
        .filter(
            found ->
                found.span() != null
                    && found.span().line() == line
                    && found.isError() == error
                    && found.message().contains(text))
        .findFirst()
        .map(diagnostics::remove)
        .orElse(false);
  }
}
