package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class EditorsIT {
  @TempDir private Path folder;

  @Test
  void theAdapterEndsCleanlyAtSigint() throws Exception {
    Process adapter =
        Transcript.shell(folder, "exec env --default-signal=INT \"$CLDB\" dap").start();
    String request = "{\"seq\": 1, \"type\": \"request\", \"command\": \"threads\"}";
    adapter
        .outputWriter(UTF_8)
        .append("Content-Length: " + request.length() + "\r\n\r\n" + request)
        .flush();
    assertThat(adapter.inputReader(UTF_8).readLine()).startsWith("Content-Length");
    Transcript.ofShell(folder, "kill -INT " + adapter.pid());
    assertThat(adapter.waitFor()).isZero();
  }

  @Test
  void aHostKeepsTheInputThatRunGaveIt() throws Exception {
    Path input = Files.writeString(folder.resolve("my input"), "forty-two\n");
    String commands = "run < absent\nrun < \"" + input + "\"\nrun\n";
    assertThat(Transcript.typing(commands, "debug", "--", "cat").out())
        .containsSubsequence("there is no file absent", "forty-two\n", "forty-two\n");
  }
}
