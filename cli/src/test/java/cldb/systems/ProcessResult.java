package cldb.systems;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** How a command ended, and what it printed, with the line ends of Unix. */
record ProcessResult(int code, String out, String err) {
  static ProcessBuilder command(Object... words) {
    return new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList());
  }

  /** Goes through files, since a pipe would stay open for as long as Wine's server runs. */
  static ProcessResult of(ProcessBuilder command, String input)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile("cldb-test", ".out");
    Path err = Files.createTempFile("cldb-test", ".err");
    Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      try (var typed = process.getOutputStream()) {
        typed.write(input.getBytes(UTF_8));
      }
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("%s ends", command.command()).isTrue();
      return new ProcessResult(process.exitValue(), text(out), text(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** The output of a command that must succeed. */
  static String output(Object... words) throws IOException, InterruptedException {
    ProcessResult outcome = of(command(words), "");
    assertThat(outcome.code).as(outcome.out + outcome.err).isZero();
    return outcome.out.strip();
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n");
  }
}
