package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Either side of {@code cldb exec} dies. Every test ends with no process and no file left. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostFaultsIT {
  private static final String UNFINISHED =
      "cldb: note: the host ended before kernel 'spin' had finished\n";

  @TempDir static Path folder;
  private static String ends;

  @TempDir Path temporary;
  private Path errors;
  private Process cldb;
  private ProcessHandle host;
  private Path session;
  private List<ProcessHandle> processes = List.of();

  @BeforeAll
  static void compileHost() throws Exception {
    ends = Hosts.ofPlatform("ends", folder);
  }

  /** Returns when the host is ready. cldb leads a process group of its own. */
  private void start(String... command) throws IOException {
    errors = Files.createTempFile(folder, "errors", "");
    List<String> words =
        Stream.concat(
                Stream.of("setsid", System.getProperty("cldb.command"), "exec", "--"),
                Stream.of(command))
            .toList();
    var builder =
        new ProcessBuilder(words).directory(folder.toFile()).redirectError(errors.toFile());
    builder.environment().put("CLDB_JAVA_OPTIONS", "-Djava.io.tmpdir=" + temporary);
    cldb = builder.start();
    String[] ready = cldb.inputReader(UTF_8).readLine().split(" ", 2);
    host = ProcessHandle.of(Long.parseLong(ready[0])).orElseThrow();
    session = Path.of(ready[1]);
    processes = Stream.concat(Stream.of(cldb.toHandle()), cldb.descendants()).toList();
    assertThat(session.resolve("socket")).exists();
  }

  private void assertEnd(int code, String said) throws Exception {
    assertThat(cldb.waitFor()).isEqualTo(code);
    while (processes.stream().anyMatch(HostFaultsIT::isRunning)) {
      Thread.sleep(20);
    }
    // Whether the engine has had the time to notice the spinning is a matter of luck.
    assertThat(Files.readAllLines(errors))
        .filteredOn(line -> !line.startsWith("cldb: note: program-1.cl:"))
        .isEqualTo(said.lines().toList());
    assertThat(session).doesNotExist();
    assertThat(temporary).isEmptyDirectory();
  }

  /** An orphan that has ended has no command, but stays alive until somebody reaps it. */
  private static boolean isRunning(ProcessHandle process) {
    return process.info().command().isPresent();
  }

  @AfterEach
  void endWhatAFailureLeft() {
    processes.forEach(ProcessHandle::destroyForcibly);
  }

  @ParameterizedTest
  @CsvSource({"crashes, 139, a segmentation fault (SIGSEGV)", "aborts, 134, an abort (SIGABRT)"})
  void theHostCrashesUnderAKernel(String how, int code, String cause) throws Exception {
    start("sh", "-c", "ulimit -c 0; exec \"$0\" $1", ends, how);
    cldb.getOutputStream().close();
    assertEnd(code, UNFINISHED + "cldb: error: the host program was ended by " + cause);
  }

  @ParameterizedTest
  @CsvSource({"exits, 3", "releases_its_queue, 0"})
  void theHostExitsUnderAKernel(String how, int code) throws Exception {
    start(ends, how);
    cldb.getOutputStream().close();
    assertEnd(code, UNFINISHED);
  }

  @Test
  void theHostIsKilledWhileItWaitsForAKernel() throws Exception {
    start(ends, "waits");
    cldb.getOutputStream().close();
    host.destroyForcibly();
    assertEnd(137, UNFINISHED + "cldb: error: the host program was ended by a kill (SIGKILL)");
  }

  @Test
  void aKernelThatPrintsWithoutEndStopsWhenNobodyReads() throws Exception {
    start(ends, "prints_without_end");
    cldb.getOutputStream().close();
    assertThat(cldb.inputReader(UTF_8).readLine()).isEqualTo("more");
    cldb.getInputStream().close();
    assertEnd(141, UNFINISHED.replace("spin", "chatter"));
  }

  @Test
  void cldbIsKilledUnderAHostWhoseCallsThenFail() throws Exception {
    start(ends, "outlives_cldb");
    cldb.destroyForcibly();
    assertEnd(
        137,
        "cldb: this program has lost its connection to cldb, so its OpenCL calls fail with"
            + " CL_OUT_OF_RESOURCES\n"
            + "survived");
  }

  @Test
  void cldbIsKilledUnderAHostThatHasNoDriverLoaded() throws Exception {
    start("sh", "-c", "echo $$ \"$CLDB_SESSION\"; read -r _");
    cldb.destroyForcibly();
    assertEnd(137, "");
  }

  @Test
  void bothAreKilledAsOneProcessGroup() throws Exception {
    start(ends, "waits");
    assertThat(new ProcessBuilder("sh", "-c", "kill -s KILL -- -" + cldb.pid()).start().waitFor())
        .isZero();
    assertEnd(137, "");
  }
}
