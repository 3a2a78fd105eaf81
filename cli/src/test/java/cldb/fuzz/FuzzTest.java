package cldb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FuzzTest {
  private static final int RUNS = 4000;

  /** On a failure, the output has the stack trace and the input. */
  @Test
  void everyTargetSurvivesAShortSeededRun(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");
    Process fuzzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("cldb.root"), Examples.SEEDS, "jvm.options"),
                "-XX:TieredStopAtLevel=1",
                "-Dcldb.root=" + System.getProperty("cldb.root"),
                "-cp",
                System.getProperty("java.class.path"),
                Fuzzer.class.getName(),
                "all",
                "-seed=1",
                "-runs=" + RUNS,
                "-timeout=200",
                "seeds")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int exitCode = fuzzer.waitFor();
      String output = Files.readString(log, ISO_8859_1).replaceAll("INFO: .*\n", "");
      assertThat(exitCode).as(output).isZero();
      assertThat(output).contains("Done " + RUNS + " runs");
    } finally {
      fuzzer.destroyForcibly();
    }
  }
}
