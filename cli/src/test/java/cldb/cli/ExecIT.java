package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code cldb exec} as a shell sees it. */
@Timeout(120)
class ExecIT {
  @TempDir static Path folder;
  private static String lives;

  private record Outcome(int code, String out, String err) {}

  @BeforeAll
  static void compileHost() throws Exception {
    lives = Hosts.ofPlatform("lives", folder);
  }

  private static Process start(String... args) throws IOException {
    List<String> command =
        Stream.concat(Stream.of(System.getProperty("cldb.command"), "exec"), Stream.of(args))
            .toList();
    return new ProcessBuilder(command).directory(folder.toFile()).start();
  }

  private static Outcome finish(Process process) throws Exception {
    process.getOutputStream().close();
    String out =
        process.inputReader(UTF_8).lines().map(line -> line + "\n").reduce("", String::concat);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, err);
  }

  @Test
  void passesOnStreamsArgumentsAndTheExitCodeAndAddsNothing() throws Exception {
    Process process =
        start("sh", "-c", "cat; \"$0\" launches; echo \"$1\" >&2; exit 5", lives, "--trace @x");
    process.getOutputStream().write("in\n".getBytes(UTF_8));
    assertEquals(new Outcome(5, "in\n6 4\n", "--trace @x\n"), finish(process));
  }

  @Test
  void passesOnBytesThatAreNotUtf8() throws Exception {
    String line =
"""
word=$(printf 'caf\\351 \\\\\\377\\047$x"')
WORD=$word cldb exec -- sh -c 'printf "%s|%s|%s" "$0" "$1" "$WORD"' "$word" '' > got
printf '%s||%s' "$word" "$word" | cmp - got
""";
    Transcript result = Transcript.ofShell(folder, line);
    assertEquals(0, result.exitCode(), result.toString());
  }

  @Test
  void passesOnSignals() throws Exception {
    Process process =
        start("--", "sh", "-c", "trap 'exit 42' TERM; echo ready; while :; do sleep 0.05; done");
    assertEquals("ready", process.inputReader(UTF_8).readLine());
    process.toHandle().destroy();
    assertEquals(42, finish(process).code());
  }

  @Test
  void reportsNameTheFilesOwnLineAfterAPrefixAndFromABinary() throws Exception {
    Files.writeString(
        folder.resolve("own.cl"), "kernel void k(global int *a) {\r\n\ta[N] = 1;\r\n}");
    String err = finish(start(lives, "faults_after_a_prefix")).err();
    assertTrue(err.matches("(?s)\\S*own.cl:2:2: error: .*own.cl:2:2: note: 1 more time.*"), err);
  }

  @Test
  void leaksAreErrorsOnRequest() throws Exception {
    Outcome outcome =
        finish(start("--check", "leak", "--error-exitcode", "9", "--", lives, "launches"));
    assertEquals(9, outcome.code());
    assertTrue(
        outcome
            .err()
            .matches(
                "cldb: error: 1 buffer of 32 bytes was never released: .*\\[leak]\n  made at .+\n"),
        outcome.err());
  }

  @Test
  void namesTheCauseOfABadEnd() throws Exception {

    assertEquals(
        new Outcome(
            127,
            "",
            "cldb: error: cannot start the host program 'absent': No such file or directory\n"),
        finish(start("absent")));
    assertTrue(finish(start("true")).err().contains("never loaded cldb's platform"));
    assertEquals(
        "cldb: note: the host ended with exit code 1, and never loaded cldb's platform\n",
        finish(start("false")).err());
  }
}
