package cldb.platform.capture;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.memory.Access;
import cldb.engine.memory.AllocationIds;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.launchfile.TestLaunches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureTest {
  @TempDir Path folder;

  @Test
  void replaysElsewhereWithTheOriginalsGone() throws IOException {
    var project = new TestLaunches(folder.resolve("project"));
    project.write("my inc/a.h", "#include \"../common/b.h\"\n#define A 1");
    project.write("common/b.h", "#define B 2");
    project.write("abs/c.h", "#define C 3");
    project.write("abs/d.h", "#define D 4");
    project.write("unused/notes.txt", "");
    project.write("src/near.h", "int twice(int n);");
    project.write("src/lib.cl", "int twice(int n) { return FACTOR * n; }");
    project.write(
        "src/k.cl",
        """
        #include "../unused/../src/near.h"
        #include <a.h>
        #include "ROOT/abs/c.h"
        #include LAST
        typedef struct { char c; float f; } Mixed;
        kernel void k(global int *a, global int *A_part, global int *none, local int *tile, Mixed m,
                      float odd, read_only image2d_t image, sampler_t s) {
          tile[1] = A + B + C + D + m.c + (none == 0);
          A_part[0] = twice(tile[1]) + a[0] + get_global_id(0);
          a[2] = a[1] + read_imageui(image, s, (int2)(9, 0)).x;
          a[3] = as_int(odd);
        }\
        """
            .replace("ROOT", project.folder().toString()));
    Path original =
        project.write(
            "k.json",
            """
            {"source": "src/k.cl", "globalSize": 1, "globalOffset": 100,
             "buildOptions": "-g -I 'my inc' -D LAST=<ROOT/abs/d.h>",
             "link": [{"source": "src/lib.cl", "buildOptions": "-D FACTOR=2"}],
             "kernelArgs": {"a": {"values": [1000, 0, 0, 0]}, "none": null, "tile": {"count": 2},
               "A_part": {"buffer": "a", "offset": 4, "count": 1}, "m": {"c": 4, "f": 0.1},
               "odd": "bytes:0100c07f", "s": {"addressing": "clamp_to_edge"},
               "image": {"width": 2, "height": 1, "channelOrder": "r",
                         "channelType": "unsigned_int8", "values": [5, 7]}}}\
            """
                .replace("ROOT", project.folder().toString()));

    Path saved = save(original, folder.resolve("captures"));
    assertEquals(folder.resolve("captures/1-k/launch.json"), saved);
    Files.move(project.folder(), folder.resolve("gone"));
    Path moved = Files.move(saved.getParent(), folder.resolve("on another machine"));

    try (LoneLaunch replay = TestLaunches.bind(LaunchFile.read(moved.resolve("launch.json")))) {
      assertEquals(List.of(), new PlainRun(replay.launch(), Settings.defaults(), _ -> {}).run());
      assertArrayEquals(
          new long[] {1000, 1130, 1137, 0x7fc00001},
          LongStream.range(0, 4).map(replay.memories().getFirst().elements()::get).toArray());
    }
  }

  @Test
  void laterLaunchKeepsWhatEarlierOnesLeftInProgramVariables() throws IOException {
    String source =
        """
        global int total = 100, untouched = 5;
        global float2 seen[2][2];
        global int *global cursor = &total;
        int tens() { static global int calls; return calls += 10; }
        kernel void k(global int *out) {
          static global int calls;
          total += untouched;
          out[0] = *cursor + tens() + ++calls + 1000 * ++seen[1][1].y;
        }
        """;
    var launches = new TestLaunches(folder);
    launches.write("k.cl", source);
    String json =
        """
        {"source": "k.cl", "buildOptions": "-cl-std=CL2.0", "globalSize": 1,
         "kernelArgs": {"out": {"count": 1}}}\
        """;
    Path original = launches.write("k.json", json);
    assertTrue(Files.readString(save(original, folder)).contains("\"version\": 1"));
    LaunchConfig config = LaunchFile.read(original);
    Path saved;
    try (LoneLaunch lone = TestLaunches.bind(config)) {
      new PlainRun(lone.launch(), Settings.defaults(), _ -> {}).run();
      saved = Capture.save(lone.launch(), config.compile().inputs(), folder);
    }
    assertTrue(Files.readString(saved).contains("start afresh: untouched, cursor\n"));
    assertTrue(Files.readString(saved).contains("\"version\": 2"));
    try (LoneLaunch replay = TestLaunches.bind(LaunchFile.read(saved))) {
      new PlainRun(replay.launch(), Settings.defaults(), _ -> {}).run();
      assertEquals(2132, replay.memories().getFirst().elements().get(0));
      assertThrows(LaunchFileException.class, replay::launchForDevice);
    }
  }

  @Test
  void storedPointersLeadToTheSameMemoryInTheReplay() throws IOException {
    String source =
        """
        global int hidden = 4000, *global cursor;
        kernel void keep(global ulong *table, global int *a, global int *part) {
          table[0] = (ulong)(a + 1);
          table[1] = (ulong)part;
          cursor = &hidden;
          a[1] = 1;
          part[0] = 20;
        }
        kernel void use(global int *a, global int *global *table) {
          a[0] = *table[0] + *table[1] + 300 * (table[0] == a + 1) + *cursor + table[1][1];
        }
        """;
    Compilation compilation =
        Program.compiler()
            .build(new CompileRequest(SourceFile.of("k.cl", source), "-cl-std=CL2.0", folder));
    var ids = new AllocationIds();
    ids.addVariables(List.of("of_an_earlier_program"));
    var program = new Program(compilation.unit().orElseThrow(), ids);
    Buffer whole = Buffer.collected(16);
    Argument table = argument(ids, "buffer#1", Buffer.collected(16));
    Argument a = argument(ids, "buffer#2", whole);
    Argument part = argument(ids, "buffer#3", whole.slice(8, 4));
    NdRange one = new NdRange(new long[] {0}, new long[] {1}, new long[] {1});
    var keep = new Launch(program.kernel("keep").orElseThrow(), one, List.of(table, a, part), 1);
    new PlainRun(keep, Settings.defaults(), _ -> {}).run();
    var use = new Launch(program.kernel("use").orElseThrow(), one, List.of(a, table), 2);

    Path saved = Capture.save(use, compilation.inputs(), folder);
    assertTrue(Files.readString(saved).contains("\"version\": 3"));
    try (LoneLaunch replay = TestLaunches.bind(LaunchFile.read(saved))) {
      assertEquals(
          List.of("read of buffer#3[1] (bytes 4..7) is outside buffer#3, which has 4 bytes"),
          new PlainRun(replay.launch(), Settings.defaults(), _ -> {})
              .run().stream().map(fault -> fault.first().message()).toList());
      assertEquals(4321, replay.memories().getFirst().elements().get(0));
    }
  }

  @Test
  void anImageKeepsTheGapsBetweenItsRows() throws IOException {
    var launches = new TestLaunches(folder);
    launches.write(
        "k.cl",
        """
        kernel void k(global int *out, read_only image2d_t image) {
          *out = read_imagei(image, (int2)(1, 1)).x;
        }
        """);
    String json =
        """
        {"source": "k.cl", "globalSize": 1, "buffers": {"rows": {"type": "int", "values": [0, 1, 2, 3, 4, 5]}},
         "kernelArgs": {"out": {"count": 1},
           "image": {"buffer": "rows", "width": 2, "height": 2, "rowPitch": 12,
                     "channelOrder": "r", "channelType": "signed_int32"}}}\
        """;
    Path saved = save(launches.write("k.json", json), folder);
    assertTrue(Files.readString(saved).contains("\"version\": 4"));
    try (LoneLaunch replay = TestLaunches.bind(LaunchFile.read(saved))) {
      new PlainRun(replay.launch(), Settings.defaults(), _ -> {}).run();
      assertEquals(4, replay.memories().getFirst().elements().get(0));
    }
    Path ragged = launches.write("ragged.json", json.replace("12", "10"));
    assertThrows(
        LaunchFileException.class, () -> TestLaunches.bind(LaunchFile.read(ragged)).close());
  }

  private static Argument argument(AllocationIds ids, String name, Buffer buffer) {
    ids.add(name, buffer, Access.READ_WRITE);
    return new Argument.Memory(buffer, Access.READ_WRITE);
  }

  @Test
  void keepsEveryByteOfValue() throws IOException {
    String source = "typedef struct { bool b; half h; union { char c; long l; }; } S;";
    Path file =
        new TestLaunches(folder)
            .file(source + "kernel void k(S s) {}", "'s': 'bytes:ffff01fc" + "a5".repeat(12) + "'");
    assertTrue(Files.readString(save(file, folder)).contains("bytes:ffff01fca5a5"));
  }

  @Test
  void replacesAnOlderCaptureAndNothingElse() throws IOException {
    var launches = new TestLaunches(folder);
    String source = "kernel void k(int n) {}";
    save(launches.file(source, "'n': 1"), folder.resolve("c"));
    Path newer = save(launches.file(source, "'n': 2"), folder.resolve("c"));
    assertTrue(Files.readString(newer).contains("\"n\": 2"));
    assertArrayEquals(new String[] {"1-k"}, folder.resolve("c").toFile().list());

    Path notes = launches.write("d/1-k/notes.txt", "mine");
    assertThrows(IOException.class, () -> save(folder.resolve("k.json"), folder.resolve("d")));
    assertEquals("mine", Files.readString(notes));
  }

  @Test
  void failureLeavesTheOlderCaptureWholeAndNoDraft() throws IOException {
    var launches = new TestLaunches(folder);
    Path older = save(launches.file("kernel void k(int n) {}", "'n': 1"), folder.resolve("c"));
    String tooLongForFile = "p".repeat(300);
    Path unwritable =
        launches.file(
            "kernel void k(global int *first, global int *" + tooLongForFile + ") {}",
            "'first': [1], '" + tooLongForFile + "': [2]");
    assertThrows(IOException.class, () -> save(unwritable, folder.resolve("c")));
    assertTrue(Files.readString(older).contains("\"n\": 1"));
    assertArrayEquals(new String[] {"1-k"}, folder.resolve("c").toFile().list());
  }

  @Test
  void choosesByKernelLimitOrNumber() {
    assertEquals(List.of(1L, 2L, 3L, 4L), chosen(new Captures.Choice(Set.of(), Set.of(), 2)));
    assertEquals(List.of(2L), chosen(new Captures.Choice(Set.of("even"), Set.of(), 1)));
    assertEquals(List.of(9L), chosen(new Captures.Choice(Set.of(), Set.of(9L), 1)));
  }

  @Test
  void saysWhenTheKernelNeverCame() {
    var out = new StringBuilder();
    var captures =
        new Captures(folder, new Captures.Choice(Set.of("rendr"), Set.of(), 1), out::append);
    captures.choose(1, "render");
    captures.finish();
    assertEquals(
        "cldb: warning: nothing was captured: kernel 'rendr' was never launched;"
            + " did you mean 'render'?\n",
        out.toString());
  }

  @Test
  void saysWhichLaunchesItMissed() {
    var out = new StringBuilder();
    var choice = new Captures.Choice(Set.of("blur"), Set.of(1L, 2L, 9L), 1);
    var captures = new Captures(folder, choice, out::append);
    captures.choose(1, "blur");
    captures.choose(2, "clear");
    captures.finish();
    assertEquals(
        """
        cldb: warning: launch 2 is of another kernel
        cldb: warning: launch 9 never came; the last was 2
        """,
        out.toString());
  }

  private List<Long> chosen(Captures.Choice choice) {
    var captures = new Captures(folder, choice, _ -> {});
    return LongStream.rangeClosed(1, 10)
        .filter(n -> captures.choose(n, n % 2 == 0 ? "even" : "odd"))
        .boxed()
        .toList();
  }

  private static Path save(Path launchFile, Path into) throws IOException {
    LaunchConfig config = LaunchFile.read(launchFile);
    try (LoneLaunch lone = TestLaunches.bind(config)) {
      return Capture.save(lone.launch(), config.compile().inputs(), into);
    }
  }
}
