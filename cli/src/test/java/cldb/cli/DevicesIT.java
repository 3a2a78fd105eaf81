package cldb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Needs PoCL. */
class DevicesIT {
  private static final String DEVICE_ONLY = "#ifdef __CLDB__\n#error foreign\n#endif\n";

  @TempDir Path folder;

  /** Single quotes in the arguments stand for double ones. */
  private void writeLaunch(String source, String arguments) throws IOException {
    Path home = Files.createDirectories(folder.resolve("my kernels"));
    Files.writeString(home.resolve("k.cl"), source);
    Files.writeString(
        home.resolve("k.json"),
        ("{'source': 'k.cl', 'buildOptions': '-g -s k.cl', 'globalSize': 2, 'kernelArgs': {%s}}")
            .formatted(arguments)
            .replace('\'', '"'));
  }

  private Transcript cldb(String command) throws Exception {
    return Transcript.ofShell(folder, "cldb " + command + " 'my kernels/k.json'");
  }

  @Test
  void everyKindOfArgumentGivesTheSameOnBoth() throws Exception {
    writeLaunch(
        """
        #include "near.h"
        kernel void k(global int *all, global int *part, global int *none, local int *tile, Pair p,
                      read_only image2d_t in, sampler_t s, write_only image3d_t out,
                      read_only image1d_buffer_t view) {
          int i = get_global_id(0);
          tile[i] = p.b + (none == 0) * read_imagei(view, 1).x;
          part[i] = tile[i] + all[i] + all[2999999 - i];
          write_imageui(out, (int4)(0, 0, i, 0), read_imageui(in, s, (int2)(5 * i, 0)));
        }\
        """,
        """
        'all': {'count': 3000000, 'range': [0, 1]}, 'none': null, 'tile': {'count': 2},
        'part': {'buffer': 'all', 'offset': 8192, 'count': 2, 'print': true}, 'p': {'b': 4},
        'view': {'buffer': 'all', 'width': 2, 'channelOrder': 'r', 'channelType': 'signed_int32'},
        'in': {'width': 2, 'height': 1, 'channelType': 'unsigned_int8', 'range': [1, 1]}, 's': {},
        'out': {'width': 1, 'height': 1, 'depth': 2, 'channelType': 'unsigned_int16', 'print': true}
        """);
    Files.writeString(
        folder.resolve("my kernels/near.h"), "typedef struct { char a; long b; } Pair;");
    String results =
        "part[0] = 3000004\npart[1] = 3000004\nout[0] = (1, 2, 3, 4)\nout[1] = (5, 6, 7, 8)\n";
    assertThat(cldb("run --device portable")).isEqualTo(new Transcript(0, results, ""));
    assertThat(cldb("compare --device portable").exitCode()).isZero();
  }

  @Test
  void compareNamesTheLastStoreOfEachDifference() throws Exception {
    writeLaunch(
        """
        kernel void k(global float2 *out, global int *late) {
          int i = get_global_id(0);
          out[i] = 1;
        #ifdef __CLDB__
          out[i].y = i ? 1.5f : 1.0000001f;
        #else
          late[i] = i;
        #endif
        }\
        """,
        "'out': {'count': 2}, 'late': {'count': 2}");
    Transcript result = cldb("compare --device portable");
    assertThat(result.exitCode()).isOne();
    assertThat(result.out())
        .contains(
            """
            'out' differs in 1 of 2 elements:
              out[1].y: engine 1.5, device 1
                stored by work-item (1,0,0) at my kernels/k.cl:5: out[i].y

            'late' differs in 1 of 2 elements:
              late[1]: engine 0, device 1
                never stored on the engine
            """,
            "--check data-race,uninitialized");
  }

  @Test
  void programThatOnlyTheDeviceCompilesRunsThere() throws Exception {
    writeLaunch(
        DEVICE_ONLY
            + "kernel __attribute__((reqd_work_group_size(2, 1, 1))) void k(global int2 *out, uchar"
            + " n, constant int *c, write_only image2d_t i) { out[0] = n; }",
        "'out': {'count': 1, 'print': true}, 'n': 3, 'c': null, 'i': {'width': 1, 'height': 1}");
    assertThat(cldb("run --device portable")).isEqualTo(new Transcript(0, "out[0] = (3, 3)\n", ""));
  }

  @Test
  void programThatCldbCannotCompileIsToldWhyTheDeviceDoesNotRunIt() throws Exception {
    writeLaunch(DEVICE_ONLY + "kernel void k() { typo; }", "");
    Transcript result = cldb("run --device portable");
    assertThat(result.exitCode()).isOne();
    assertThat(result.err()).contains("could not build", "k.cl:4:19", "foreign");

    writeLaunch(DEVICE_ONLY + "typedef struct { int a; } S; kernel void k(S s) {}", "'s': {}");
    assertThat(cldb("run --device portable").err()).contains("only parameters of built-in types");
  }

  @Test
  void failedBuildShowsTheDevicesLog() throws Exception {
    writeLaunch("#ifndef __CLDB__\n#error not here\n#endif\nkernel void k() {}", "");
    Transcript result = cldb("run --device portable");
    assertThat(result.exitCode()).isOne();
    assertThat(result.err()).contains("could not build my kernels/k.cl", "not here");
  }

  @Test
  void devicesLogNamesTheFilesOwnLineAfterAPrefix() throws Exception {
    String kernel = "kernel void k() {\n  missing;\n}\n";
    Files.writeString(folder.resolve("own.cl"), kernel);
    Files.writeString(folder.resolve("built.cl"), "#define N 9\n\n" + kernel);
    Hosts.ofDebugger(folder);
    assertThat(
            Transcript.ofShell(folder, "cldb exec --device portable -- ./host built.cl '-s own.cl'")
                .err())
        .contains("own.cl:2:3");
  }

  @Test
  @Timeout(120)
  void killingCldbUnderAKernelEndsTheDeviceAndFailsTheHostsCall() throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    Files.writeString(
        folder.resolve("k.cl"), "kernel void spin(volatile global int *a) { while (*a == 0); }");
    Hosts.ofDebugger(folder);
    Process cldb =
        Transcript.shell(
                folder,
                "TMPDIR=$PWD/tmp XDG_RUNTIME_DIR=$PWD/tmp"
                    + " CLDB_JAVA_OPTIONS=-Djava.io.tmpdir=$PWD/tmp exec \"$CLDB\" exec --device"
                    + " portable --trace calls -- ./host k.cl '' 'spin 1 1 0 A:1' > out 2>&1")
            .start();
    Path calls = folder.resolve("calls");
    while (!Files.exists(calls) || !Files.readString(calls).contains("clEnqueueNDRangeKernel")) {
      Thread.sleep(20);
    }
    List<ProcessHandle> started = cldb.children().toList();
    assertThat(started).hasSizeGreaterThanOrEqualTo(2);
    cldb.destroyForcibly();
    for (ProcessHandle process : started) {
      process.onExit().get();
    }
    assertThat(folder.resolve("out"))
        .content()
        .contains("lost its connection to cldb", "returned -5");
    assertThat(temporary).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--device portable"})
  @Timeout(120)
  void anEndlessKernelHoldsUpNoOtherProcess(String side) throws Exception {
    Files.writeString(
        folder.resolve("k.cl"),
        """
        kernel void spin(volatile global int *a) { while (*a == 0); }
        kernel void add(global int *a) { a[get_global_id(0)] += 5; }
        """);
    Files.writeString(
        folder.resolve("both"),
        """
        ./host k.cl '' 'spin 1 1 0 A:1' &
        until grep -q clEnqueueNDRangeKernel calls; do sleep 0.05; done
        ./host k.cl '' 'add 2 1 0 A:2' 'add 2 1 0 A:2' 'add 1 1 0 A:2'
        kill $!
        """);
    Hosts.ofDebugger(folder);
    Transcript result =
        Transcript.ofShell(folder, "cldb exec " + side + " --trace calls -- sh both");
    assertThat(result.out()).isEqualTo("sum A = 26\n");
  }

  @Test
  void aQueuedKernelThatCrashesItsDeviceIsNamed() throws Exception {
    Files.writeString(
        folder.resolve("k.cl"), "kernel void stray(global int *a) { a[1L << 40] = 1; }");
    Hosts.ofDebugger(folder);
    Transcript result =
        Transcript.ofShell(
            folder, "cldb exec --device portable -- ./host k.cl '' 'stray 1 1 0 A:1'");
    assertThat(result.exitCode()).isOne();
    assertThat(result.err()).contains("was lost while it ran kernel 'stray'");
  }

  @Test
  void devicePrintsWhereTheHostDoesAndAWronglySizedStructIsCaptured() throws Exception {
    Files.writeString(
        folder.resolve("k.cl"),
        """
        typedef struct { short n; } Small;
        kernel void k(global int *out, Small s) { printf("n = %d\\n", s.n); }
        """);
    Hosts.ofDebugger(folder);
    Transcript result =
        Transcript.ofShell(
            folder,
            "cldb exec --device portable --capture saved --"
                + " sh -c 'echo first; ./host k.cl \"\" \"k 1 1 0 A:1 7\" > own'");
    assertThat(result.out()).isEqualTo("first\n");
    assertThat(folder.resolve("own")).content().startsWith("n = 7\nsum A = ");
    assertThat(result.err()).contains("'Small s', takes 2 bytes, but arg_size is 4 bytes");
    assertThat(Transcript.ofShell(folder, "cldb run saved/1-k/launch.json"))
        .isEqualTo(new Transcript(0, "n = 7\n", ""));
  }

  @Test
  void aCaptureFromADeviceHasWhatEarlierLaunchesLeftInVariables() throws Exception {
    Files.writeString(
        folder.resolve("k.cl"),
        """
        global int total = 1;
        kernel void k(global int *out, int term) {
          total += term + out[0]++;
          printf("total = %d\\n", total);
        }
        """);
    Hosts.ofDebugger(folder);
    Transcript result =
        Transcript.ofShell(
            folder,
            "cldb exec --device portable --capture saved --capture-launch 3 -- ./host k.cl"
                + " -cl-std=CL2.0 'k 1 1 0 A:1 10' 'k 1 1 0 A:1 200' 'k 1 1 0 A:1 3000'");
    assertThat(result.out()).startsWith("total = 11\ntotal = 212\ntotal = 3214\n");
    assertThat(Transcript.ofShell(folder, "cldb run saved/3-k/launch.json"))
        .isEqualTo(new Transcript(0, "total = 3214\n", ""));
  }

  @Test
  void theTerminalTellsOfAFailedCallOnce() throws Exception {
    Files.writeString(folder.resolve("k.cl"), "kernel void k(char small) {}");
    Hosts.ofDebugger(folder);
    Transcript result =
        Transcript.ofShell(
            folder, "cldb debug --device portable -ex run -- ./host k.cl '' 'k 1 1 0 8'");
    assertThat(result.out()).containsOnlyOnce("CL_INVALID_ARG_SIZE").contains("[api-error]");
  }

  @Test
  void kernelThatCrashesItsDeviceLeavesTheDebuggerUsable() throws Exception {
    writeLaunch("kernel void k(global int *out) {\n  out[1L << 40] = 1;\n}", "'out': [0]");
    Transcript result = cldb("debug --device portable -ex run -ex 'break 2' -ex run");
    assertThat(result.out())
        .containsSubsequence("was lost while it ran kernel 'k'", "Breakpoint 1, work-item (0,0,0)");
    assertThat(folder.toFile().list()).containsOnly("my kernels", ".out", ".err");
  }

  @Test
  void groupsAsLargeAsTheDevicesAreCapturedDebuggedAndChecked() throws Exception {
    Files.writeString(folder.resolve("n.h"), "#define N 32768");
    Files.writeString(
        folder.resolve("k.cl"),
        """
        #include "n.h"
        kernel void k(global int *out) {
          local int all[N];
          int i = get_local_id(0);
          all[i] = 1;
          barrier(CLK_LOCAL_MEM_FENCE);
          out[i == 4095 ? 0 : i] = all[4095 - i] + i;
        }
        """);
    Hosts.ofDebugger(folder);
    Transcript debugged =
        Transcript.ofShell(
            folder,
            "cldb debug --device portable --capture saved -ex 'break k.cl:7 if @(4095)'"
                + " --no-check spot-check -ex run -ex c -- ./host k.cl '' 'k 4096 4096 0 A:4096'");
    assertThat(debugged.out()).contains("work-item (4095,0,0)", "sum A = ");
    Files.delete(folder.resolve("n.h"));
    assertThat(Transcript.ofShell(folder, "cldb run --check data-race saved/1-k/launch.json").err())
        .contains("[data-race]", "(4095,0,0)", "(0,0,0)");
  }

  @Test
  void unknownDeviceIsWrongUsageAndNothingIsLeftBehind() throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    writeLaunch("kernel void k() {}", "");
    String run = "CLDB_JAVA_OPTIONS=-Djava.io.tmpdir=tmp cldb run 'my kernels/k.json' --device ";
    Transcript result = Transcript.ofShell(folder, run + "absent");
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("no device fits 'absent'");
    assertThat(Transcript.ofShell(folder, run + "portable").exitCode()).isZero();
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void cldbIsNeverItsOwnDevice() throws Exception {
    Transcript result = Transcript.ofShell(folder, "cldb exec -- \"$CLDB\" devices");
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("there is no real OpenCL device");
  }

  @Test
  void missingLoaderIsNamed() throws Exception {
    Files.createFile(folder.resolve("libOpenCL.so"));
    Files.createFile(folder.resolve("libOpenCL.so.1"));
    Transcript result = Transcript.ofShell(folder, "LD_LIBRARY_PATH=$PWD cldb doctor");
    assertThat(result.exitCode()).isOne();
    assertThat(result.out()).contains("error  cannot load", "the ICD loader", "ocl-icd-libopencl1");
  }

  @Test
  void doctorTriesEveryPart() throws Exception {
    Transcript result = Transcript.ofShell(folder, "cldb doctor");
    assertThat(result.out()).contains("ok     driver: ", "Portable Computing Language) builds");
    assertThat(result.exitCode()).isZero();
  }
}
