package cldb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recording, replaying and comparing the whole run of a host, as a shell sees it. */
class RecordingsIT {
  private static final String KERNELS =
      """
      #include "factor.h"
      kernel void count(global int *to, global int *from, int by) {
        int id = get_global_id(0);
      #ifdef __CLDB__
        if (to[id] == 30 && id == 7) by++;
      #endif
        to[id] += by * FACTOR;
        if (id == 0 && by == 5) printf("five\\n");
      }
      kernel void cancel(global float *to, global float *from, int step) {
        int id = get_global_id(0);
        float x = 1.1f + to[id] + id / 7.0f;
        to[id] = native_exp(x) - exp(x) + x * x - x * x * 1.00001f;
      }
      kernel void overrun(global int *to, global int *from, int by) { to[by] = 1; }
      kernel void spin(volatile global int *to, global int *from, int by) { while (to[0] >= 0); }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void prepare() throws Exception {
    Hosts.scripted(folder);
    Files.writeString(Files.createDirectory(folder.resolve("src")).resolve("k.cl"), KERNELS);
    Files.writeString(folder.resolve("src/factor.h"), "#define FACTOR 1\n");
  }

  private static Transcript shell(String line) throws Exception {
    return Transcript.ofShell(folder, line.replace("HOST", "-- ./script src/k.cl '-I src'"));
  }

  private static Transcript replay(String name) {
    return Transcript.of("run", folder.resolve(name));
  }

  private static Transcript compare(String one, String other) {
    return Transcript.of("compare", folder.resolve(one), folder.resolve(other));
  }

  @Test
  void aRecordingIsCheckedWithoutItsHostOrItsFiles() throws Exception {
    Transcript recorded =
        shell(
            """
            cp -r src gone
            cldb exec --no-check all --record run -- ./script gone/k.cl '-I gone' \\
              'poke H 1 4' 'count H A 5' 'map A 3 9' 'copy A H 1' 'release H' 'overrun A A 16'
            rm -r gone; mv run 'moved run'
            """);
    assertThat(recorded.err()).isEmpty();
    Transcript replayed = replay("moved run");
    assertThat(replayed.out()).isEqualTo("five\n");
    assertThat(replayed.err())
        .contains(
            "program-1.cl:16:", "[out-of-bounds]", "launch 2", "in script", "replayed 2 launches")
        .doesNotContain("differ");
    assertThat(replayed.exitCode()).isEqualTo(1);

    Transcript again = shell("cldb exec --record 'moved run' -- touch ran");
    assertThat(again.err()).contains("will not record into moved run: it is not empty");
    assertThat(again.exitCode()).isEqualTo(2);
    assertThat(folder.resolve("ran")).doesNotExist();
    Path commands = folder.resolve("moved run/commands.bin");
    assertThat(Transcript.of("run", "--sarif", commands, commands.getParent()).err())
        .contains("it is a part of the recording");
  }

  /**
   * Its host used images, sub-buffers, maps, rectangles, a host pointer and two queues, on PoCL.
   */
  @Test
  void aRecordingOfTheFirstFormatOpensWhole() {
    Path kept = Path.of(System.getProperty("cldb.root"), "cli/src/test/resources/recording-1");
    Transcript replayed = Transcript.of("run", kept);
    assertThat(replayed.out())
        .isEqualTo("sum -657403596, total -657403586\nsum -657403695, total -1314807281\nside 2\n");
    assertThat(replayed.err())
        .contains("demo.cl:22:", "[out-of-bounds]", "demo.py:27", "[uninitialized]", "[api-error]")
        .contains("launch 4 is the first whose results differ", "replayed 6 launches")
        .doesNotContain("ends early", "digest");
  }

  @Test
  void theLaunchInWhichCldbWasKilledCanBeDebugged() throws Exception {
    shell(
        """
        "$CLDB" exec --record killed HOST 'count A A 2' 'spin A A 0' 2> said &
        until cldb debug killed -ex 'break spin' -ex run -ex 'print to[3]' -ex quit > seen 2>&1 < /dev/null
          grep -q ' = 2$' seen; do sleep 0.2; done
        kill -9 $!; wait
        """);
    Transcript session =
        Transcript.typing("break spin\nrun\nprint @launch\n", "debug", folder.resolve("killed"));
    assertThat(session.out()).contains(" = 2\n");
  }

  @Test
  void findsTheFirstLaunchInWhichAHostOrTwoRecordingsDiffer() throws Exception {
    String launches = " 'cancel F F 0'".repeat(4) + " 'count A A 10'".repeat(5);
    Transcript host = shell("cldb compare --device portable HOST" + launches);
    assertThat(host.out())
        .contains("first disagree in launch 8 (kernel 'count'", "to[7]: engine 41, device 40")
        .contains("stored by work-item (7,0,0) at src/k.cl:7", "sum A = 800");
    assertThat(host.exitCode()).isEqualTo(1);

    shell("cldb exec --record engine HOST" + launches);
    shell("cldb exec --record device --device portable HOST" + launches);
    for (Transcript both :
        new Transcript[] {compare("engine", "device"), compare("device", "engine")}) {
      assertThat(both.out())
          .contains("first differ in launch 8", "to[7]: ", "engine 41", "device 40");
      assertThat(both.exitCode()).isEqualTo(1);
    }
    assertThat(compare("device", "device").out()).contains("agree on 9 launches.");
    assertThat(replay("device").err()).contains("the engine's replay stands in");
  }

  @Test
  void whatAHostDoesDifferentlyIsNoRounding() throws Exception {
    shell("cldb exec --record one HOST 'count A A 1' 'write A 2 5' 'count A A 1'");
    shell("cldb exec --record other HOST 'count A A 1' 'write A 2 6' 'count A A 1' 'count A A 1'");
    assertThat(compare("one", "other").out())
        .contains("first differ in launch 2", "to[2]: ", "had not sent the same data");
  }

  @Test
  void aLaunchThatCouldCrashTheDeviceIsKeptFromIt() throws Exception {
    Transcript result = shell("cldb compare --device portable HOST 'overrun A A 99999999'");
    assertThat(result.out()).contains("Mend launch 1 (kernel 'overrun'", "sum A = 0");
    assertThat(result.exitCode()).isEqualTo(1);
  }
}
