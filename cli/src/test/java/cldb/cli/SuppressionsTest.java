package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class SuppressionsTest {
  @TempDir private Path folder;
  private Path source;
  private Path launch;

  @BeforeEach
  void writeKernel() throws IOException {
    source =
        Files.writeString(
            Files.createDirectory(folder.resolve("lib")).resolve("scan.cl"),
            """
            kernel void scan_up(global int *a) {
              int next = a[1];
              if (get_global_id(0) == 1) a[1] = next + 1;
            }
            """);
    launch =
        Files.writeString(
            folder.resolve("k.json"),
            "{'source': 'lib/scan.cl', 'globalSize': 2, 'kernelArgs': {'a': {'count': 2}}}"
                .replace('\'', '"'));
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("my rules.json"), text.replace('\'', '"'));
  }

  private Path rule(String fields) throws IOException {
    return file("\uFEFF// é\r\n{'version': 1, 'ignore': [\r\n{" + fields + "},\r\n]}\r\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'kind': 'data-race', 'kernel': 'scan_*', 'file': 'lib/*.cl', 'line': 2 | 0
          'line': 3 | 0
          'file': './lib/scan.cl' | 0
          /* all */ | 0
          'line': 4 | 1
          'file': './scan.cl' | 1
          'kernel': 'scan' | 1
          'kind': 'nan' | 1
          'call': '*' | 1
          'kind': 'data-race', 'kernel': 'scan_*', 'call': 'clEnqueue*' | 1
          """)
  void aRuleSilencesWhatMatchesAllItsFields(String fields, int exitCode) throws IOException {
    Transcript run =
        Transcript.of("run", "--check", "data-race", "--suppressions", rule(fields), launch);
    assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
    assertThat(run.err().isEmpty()).isEqualTo(exitCode == 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'kernal': 'a' | :3:2: error: ignore[0].kernal: unknown field 'kernal' | 'kernel'
          'kind': 'data-rac' | :3:2: error: ignore[0].kind: unknown kind | 'data-race'
          'line': 0 | :3:2: error: ignore[0].line | 1 or more
          'kind': 'leak', 'kernel': 'a' | :3:18: error: ignore[0].kernel | have no kernel
          'kind': 'nan', 'call': 'a' | :3:17: error: ignore[0].call | races of commands only
          """)
  void aMistakeIsNamedWithItsPlace(String fields, String error, String advice) throws IOException {
    Transcript run = Transcript.of("run", "--suppressions", rule(fields), launch);
    assertThat(run.err()).contains("my rules.json" + error, advice);
    assertThat(run.exitCode()).isEqualTo(ExitCode.USAGE);
  }

  @Test
  void aReportDoesNotReplaceTheRules() throws IOException {
    Path rules = rule("");
    assertThat(Transcript.of("debug", "--suppressions", rules, "--sarif", rules, launch).err())
        .contains("the file of --suppressions");
    assertThat(rules).content(UTF_8).contains("ignore");
  }

  @Test
  void aLaterVersionIsRefused() throws IOException {
    assertThat(
            Transcript.of("run", "--suppressions", file("{'version': 2, 'new': 1}"), launch).err())
        .contains("up to version 1");
  }

  @Test
  void theTerminalHeedsRulesAndNoCheck() throws IOException {
    String on = ":check data-race on\nrun\n";
    assertThat(Transcript.typing(on, "debug", launch).out()).contains("scan.cl:3");
    assertThat(Transcript.typing(on, "debug", "--suppressions", rule("'line': 2"), launch).out())
        .doesNotContain("scan.cl");

    Files.writeString(source, "kernel void k(global int *a) { a[get_global_id(0) + 2] = 1; }");
    assertThat(Transcript.typing("run\n", "debug", launch).out()).contains("outside");
    assertThat(Transcript.typing("run\n", "debug", "--no-check", "out-of-bounds", launch).out())
        .doesNotContain("outside");
  }

  @Test
  void failedCallsAndLeaksAreSilencedToo() throws Exception {
    String host = Hosts.ofDebugger(folder);
    for (String fields :
        new String[] {"'call': 'clCreateK*'", "'kind': 'leak', 'message': '*program*'"}) {
      String said =
          Transcript.typing(
                  "run\ncontinue\n",
                  "debug",
                  "--check",
                  "leak",
                  "--suppressions",
                  rule(fields),
                  "--",
                  host,
                  source,
                  "",
                  "absent 1 1 0")
              .out();
      assertThat(said.contains("CL_INVALID_KERNEL_NAME"))
          .as(said)
          .isEqualTo(fields.contains("leak"));
      assertThat(said.contains("1 program was never")).as(said).isEqualTo(fields.contains("call"));
    }
  }
}
