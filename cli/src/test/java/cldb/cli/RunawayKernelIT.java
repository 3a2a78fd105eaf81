package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kernels that never end, or want more than there is. None leaves a temporary file behind. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunawayKernelIT {
  private static final String HOST = "./host k.cl '-cl-std=CL3.0 -s k.cl' 'k 4 4 0 A:4'";

  @TempDir static Path folder;
  @TempDir Path temporary;

  @BeforeAll
  static void compileHost() throws Exception {
    Hosts.ofDebugger(folder);
  }

  @AfterEach
  void nothingIsLeft() {
    assertThat(temporary).isEmptyDirectory();
  }

  private static void writeKernel(String source, int workItems, long elements) throws IOException {
    Files.writeString(folder.resolve("k.cl"), source);
    Files.writeString(
        folder.resolve("k.json"),
        """
        {"source": "k.cl", "buildOptions": "-cl-std=CL3.0", "globalSize": %d, "localSize": 4,
         "kernelArgs": {"out": {"count": %d}}}
        """
            .formatted(workItems, elements));
  }

  private String inTemporary(String line) {
    return "export CLDB_JAVA_OPTIONS=-Djava.io.tmpdir=" + temporary + "; " + line;
  }

  @ParameterizedTest
  @ValueSource(strings = {"run k.json", "exec -- " + HOST, "debug k.json <<< run"})
  void aSpinIsPointedOutAndASignalEndsIt(String command) throws Exception {
    writeKernel(
        """
        kernel void k(global int *out) {
          atomic_inc(out);
          while (atomic_add(out, 0) < get_global_size(0));
        }
        """,
        4,
        4);
    Process cldb =
        Transcript.shell(folder, inTemporary("exec \"$CLDB\" " + command))
            .redirectErrorStream(true)
            .start();
    try {
      Optional<String> note =
          cldb.inputReader(UTF_8).lines().filter(line -> line.contains("spins")).findFirst();
      assertThat(note).get().asString().contains("k.cl:3", "work-item (0,0,0)", "waits for ever");
      List<ProcessHandle> children = cldb.descendants().toList();
      cldb.toHandle().destroy();
      assertThat(cldb.waitFor()).isEqualTo(128 + 15);
      assertThat(children).noneMatch(ProcessHandle::isAlive);
    } finally {
      cldb.descendants().forEach(ProcessHandle::destroyForcibly);
      cldb.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run --sarif r.sarif k.json",
        "run --sarif r.sarif --tier interpreter k.json",
        "exec --sarif r.sarif -- " + HOST,
        "exec --sarif r.sarif -- env --ignore-signal=INT " + HOST
      })
  void anInterruptTellsTheFaultsAndThePlace(String command) throws Exception {
    writeKernel(
        """
        kernel void k(global int *out) {
          int step = get_global_id(0) == 2 ? out[4] : 1;
          if (step == 0) printf("started\\n");
          for (int i = 0; i < 10; i += step) out[1] += i;
        }
        """,
        4,
        4);
    Files.writeString(folder.resolve("r.sarif"), "older");
    Process cldb =
        Transcript.shell(folder, "exec setsid env --default-signal=INT \"$CLDB\" " + command)
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(cldb.inputReader(UTF_8).lines().filter("started"::equals).findFirst()).isPresent();
      Transcript.ofShell(folder, "kill -INT " + cldb.pid());
      assertThat(String.join("\n", cldb.inputReader(UTF_8).lines().toList()))
          .contains("[out-of-bounds]")
          .containsPattern("k.cl:4:\\d+: work-item \\(2,0,0\\) was here when kernel 'k'");
      assertThat(cldb.waitFor()).isNotZero();
      assertThat(folder.resolve("r.sarif")).content().contains("out-of-bounds");
    } finally {
      cldb.descendants().forEach(ProcessHandle::destroyForcibly);
      cldb.destroyForcibly();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int a[1L << 34];           | 68719476736 bytes of private memory
          local int a[1L << 30];     | 4294967296 bytes of local memory
          static global int a[1L << 37]; | not enough memory for 549755813888 bytes
          """)
  void tooMuchMemoryIsAnOrdinaryError(String declaration, String message) throws Exception {
    writeKernel("kernel void k(global int *out) { " + declaration + " a[*out] = 1; }", 4, 4);
    for (String command :
        List.of("run k.json", "exec -- " + HOST, "debug -- " + HOST + " <<< run")) {
      Transcript result = Transcript.ofShell(folder, inTemporary("cldb " + command + " 2>&1"));
      assertThat(result.out()).as(command).contains(message).doesNotContain("internal error");
    }
  }

  @Test
  void aDiskThatFillsUnderTheHistoryLeavesTheStopAsItWas() throws Exception {
    int pages = 70_000;
    writeKernel(
        """
        kernel void k(global int *out) {
          size_t id = get_global_id(0);
          out[id * 1024] = 7;
        }
        """,
        pages,
        pages * 1024L);
    String commands =
        "break 3 if id == 100\\n"
            + "run\\n"
            + "continue\\n"
            + "print id\\n"
            + "print out[99 * 1024] + out[101 * 1024]\\n";
    Transcript result =
        Transcript.ofShell(
            folder,
            inTemporary("ulimit -f 1001; printf '" + commands + "' | cldb debug k.json 2>&1"));
    assertThat(result.out())
        .containsSubsequence(temporary + " (File too large); make room", "id = 100\n", "= 7\n");
  }
}
