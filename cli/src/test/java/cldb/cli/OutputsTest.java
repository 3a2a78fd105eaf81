package cldb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No output of a run replaces one of its inputs, or another output. */
class OutputsTest {
  private static final Map<String, String> INPUTS =
      Map.of(
          "k.txt", "#include \"n.inc\"\nkernel void k(global char *a, global char *b) { *a = N; }",
          "n.inc", "#define N 'A'",
          "in.bin", "data",
          "gpu", "{\"like\": \"amd\"}",
          "other.cl", "// a kernel that only a host reads");

  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    for (var input : INPUTS.entrySet()) {
      Files.writeString(folder.resolve(input.getKey()), input.getValue());
    }
    Files.createSymbolicLink(folder.resolve("soft"), Path.of("k.txt"));
    Files.createLink(folder.resolve("hard"), folder.resolve("k.txt"));
    Files.createSymbolicLink(folder.resolve("here"), Path.of("."));
    Files.createSymbolicLink(folder.resolve("dangling"), Path.of("a.out"));
  }

  private Path launch(String saveA, String saveB) throws IOException {
    return Files.writeString(
        folder.resolve("l.json"),
        """
        {"source": "k.txt", "globalSize": 1, "kernelArgs": {
          "a": {"file": "in.bin", "save": "%s"}, "b": {"count": 1, "save": "%s"}}}
        """
            .formatted(saveA, saveB));
  }

  private Transcript cldb(String command) {
    List<Object> words = new ArrayList<>();
    for (String word : command.split(" ", -1)) {
      words.add(word.startsWith("@") ? folder.resolve(word.substring(1)) : word);
    }
    return Transcript.of(words.toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run @l.json                    | k.txt      | it is the kernel's source
          run @l.json                    | soft       | it is the kernel's source
          run @l.json                    | hard       | it is the kernel's source
          run @l.json                    | n.inc      | it is a header of the kernel
          run @l.json                    | l.json     | it is the launch file
          run @l.json                    | in.bin     | it is the input of kernelArgs.a
          run @l.json                    | here/a.out | it is where kernelArgs.a is saved
          run @l.json                    | dangling   | it is where kernelArgs.a is saved
          run --sarif @b.out @l.json     | b.out      | it is the file of --sarif
          run --sarif @soft @l.json      | b.out      | it is the kernel's source
          run --sarif @in.bin @l.json    | b.out      | it is the input of kernelArgs.a
          run --sarif @l.json @l.json    | b.out      | it is an input of this command
          debug --sarif @n.inc @l.json   | b.out      | it is a header of the kernel
          exec --trace @in.bin cat @in.bin | b.out    | it is an input of this command
          run --like @gpu --sarif @gpu @l.json | b.out | it is the file of --like
          run --like @gpu @l.json        | gpu        | it is the file of --like
          devices --save @other.cl       | b.out      | it is a source file
          exec --trace @other.cl true    | b.out      | it is a source file
          exec --trace @t --sarif @t true | b.out     | it is the file of --sarif
          """)
  void isRefusedBeforeAnythingRuns(String command, String saveB, String why) throws IOException {
    String launch = Files.readString(launch("a.out", saveB));
    Transcript result = cldb(command);
    assertThat(result.err()).contains("will not write", why);
    assertThat(result.exitCode()).isEqualTo(ExitCode.USAGE);
    INPUTS.forEach((name, text) -> assertThat(folder.resolve(name)).hasContent(text));
    assertThat(folder.resolve("l.json")).hasContent(launch);
    assertThat(folder.resolve("a.out")).doesNotExist();
  }

  @Test
  void aHostsInputOutlivesAnOutputOfItsName() {
    Path input = folder.resolve("in.bin");
    for (String option : List.of("--trace", "--sarif")) {
      assertThat(
              Transcript.typing("run < " + input + "\n", "debug", option, input, "--", "cat").out())
          .contains("it is the host's input");
      assertThat(input).hasContent("data");
    }
  }

  @Test
  void aBufferMayUpdateItsOwnFile() throws IOException {
    launch("in.bin", "/dev/null");
    assertThat(cldb("run --sarif /dev/null @l.json").exitCode()).isZero();
    assertThat(folder.resolve("in.bin")).hasContent("Aata");
  }

  @Test
  void aCaptureDoesNotReplaceItself() throws IOException {
    launch("a.out", "b.out");
    assertThat(cldb("run --capture @bug @l.json").exitCode()).isZero();
    assertThat(cldb("run --capture @bug @bug/1-k/launch.json").err())
        .contains("it holds the launch file");
  }

  @Test
  void anOlderTraceOutlivesAHostThatCannotStart() throws IOException {
    Path trace = Files.writeString(folder.resolve("t.jsonl"), "older");
    assertThat(cldb("exec --trace @t.jsonl @missing").exitCode()).isEqualTo(127);
    assertThat(trace).hasContent("older");
    assertThat(cldb("exec --trace @t.jsonl true").exitCode()).isZero();
    assertThat(trace).isEmptyFile();
  }
}
