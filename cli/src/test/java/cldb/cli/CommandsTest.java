package cldb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Path launchOf(String body) throws IOException {
    write("k.cl", "kernel void k(global int *out) {\n" + body + "\n}");
    return write(
        "k.json",
        """
        {"source": "k.cl", "globalSize": 2, "kernelArgs": {"out": {"count": 1, "print": true}}}\
        """);
  }

  static Set<String> commands() {
    return Commands.summaries().keySet();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandIsListedAndHasHelp(String name) {
    assertThat(Transcript.of("--help").out()).contains("  " + name + " ");
    Transcript help = Transcript.of(name, "--help");
    assertThat(help.exitCode()).isZero();
    assertThat(help.out()).contains("cldb " + name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          chekc                            | did you mean 'check'?
          run                              | Missing required parameter
          run --sarf x a.json              | did you mean '--sarif'?
          run --check data-rase a.json     | did you mean 'data-race'?
          run --error-exitcode 300 a.json  | from 0 to 255
          run --capture-kernel k a.json    | need --capture DIR
          run --capture c --capture-limit 0 a.json | count from 1
          run absent.json                  | absent.json: error: cannot read it: No such file
          check absent.cl                  | cannot read absent.cl: No such file
          check -D N=1                     | name a source file
          debug a.json b.json              | name one launch file
          compare --ulps=-1 a.json         | must not be negative
          """)
  void wrongUsageEndsWithTwo(String line, String message) {
    Transcript result = Transcript.of((Object[]) line.split(" "));
    assertThat(result.err()).contains(message).doesNotContain("Exception");
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @Test
  void checkPassesOptionsOnAsTheShellSplitThem() throws IOException {
    write("my headers/h.h", "constant char text[sizeof(TEXT) == 4 ? SUM : -1] = {0};");
    Path source = write("k.cl", "#include <h.h>\n");
    Transcript result =
        Transcript.of(
            "check",
            "-DTEXT=\"a b\"",
            source,
            "-I",
            folder.resolve("my headers"),
            "-D",
            "SUM=1 + 2");
    assertThat(result).isEqualTo(new Transcript(0, "", ""));
  }

  @Test
  void checkAnswersEditorsInJson() throws IOException {
    Path good = write("good.cl", "\nkernel void blur() {}");
    assertThat(json(good).toString()).isEqualTo("{\"diagnostics\":[]}");
    Path bad = write("bad.cl", "kernel void k() { int n = missing; }");
    assertThat(json(bad).getAsJsonArray("diagnostics").get(0).toString())
        .contains(bad.toString(), "\"column\":27", "\"endColumn\":34", "\"severity\":\"error\"");
    assertThat(Transcript.of("check", "--json", bad).exitCode()).isOne();
    assertThat(Transcript.of("check", "--json=false", bad)).isEqualTo(Transcript.of("check", bad));
    assertThat(json(good, "-bogus").toString()).contains("-bogus");
  }

  private static JsonObject json(Path source, String... options) {
    Transcript result =
        Transcript.of("check", "--json", source, options.length > 0 ? options[0] : "-w");
    return JsonParser.parseString(result.out()).getAsJsonObject();
  }

  @Test
  void runPrintsTheKernelsOutputAndThenItsResults() throws IOException {
    Path launch = launchOf("if (get_global_id(0)) printf(\"é %d\\n\", out[0] = N);");
    assertThat(Transcript.of("run", "--build-options", "-D N=7", launch))
        .isEqualTo(new Transcript(0, "é 7\nout[0] = 7\n", ""));
  }

  @Test
  void faultDecidesTheExitCodeUnlessItIsTurnedOff() throws IOException {
    Path launch = launchOf("out[1] = 1;");
    assertThat(Transcript.of("run", launch).exitCode()).isOne();
    Path sarif = folder.resolve("r.sarif");
    Transcript result = Transcript.of("run", "--error-exitcode", 9, "--sarif", sarif, launch);
    assertThat(result.exitCode()).isEqualTo(9);
    assertThat(result.err()).contains("k.cl:2:1: error: ", "and 1 more time\n");
    assertThat(sarif).content().contains("\"ruleId\": \"out-of-bounds\"");
    var clean = new Transcript(0, "out[0] = 0\n", "");
    assertThat(Transcript.of("run", "--no-check", "out-of-bounds", launch)).isEqualTo(clean);
    assertThat(Transcript.of("run", launchOf("out[1] = 1; // cldb: ignore out-of-bounds")))
        .isEqualTo(clean);
  }

  @Test
  void checksCanBeChosenFromNone() throws IOException {
    Path launch = launchOf("out[0] = get_global_id(0); out[1] = 1;");
    assertThat(Transcript.of("run", "--no-check", "all", "--check", "data-race", launch).err())
        .contains("[data-race]")
        .doesNotContain("[out-of-bounds]");
  }

  @Test
  void compileErrorEndsWithOneAndReachesSarif() throws IOException {
    Path sarif = folder.resolve("r.sarif");
    assertThat(Transcript.of("run", "--sarif", sarif, launchOf("missing;")).exitCode()).isOne();
    assertThat(sarif).content().contains("missing");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(global const float *x, global float *y, float a, int n) { int i = ID(0); if (i < n) y[i]"
            + " += a * x[i]; }",
        "(global const uchar4 *in, global uchar4 *out, int width) { out[ID(1) * width + ID(0)] ="
            + " in[ID(0)]; }",
        "(global float *a, global float *c, int M, int N, int K) { for (int k = 0; k < K; k++)"
            + " c[ID(1) * N + ID(0)]"
            + " += a[k * M]; }",
        "(constant int *at, global int *bins, local int *l) { l[get_local_id(0)] = atomic_inc(bins"
            + " + at[ID(0)]); }",
        "(global View *v, View w, global int *o) { o[ID(0)] = 8 / v->step / w.step + v->tint.x; }",
        "(read_only image2d_t i, sampler_t s, write_only image2d_t o) { int2 p = (int2)(ID(0),"
            + " ID(1)); write_imageui(o, p, read_imageui(i, s, p)); }",
      })
  void initWritesLaunchThatRunsClean(String kernel) throws IOException {
    write("inc/h.h", "typedef struct { int step; float3 tint; float table[99]; } View;");
    Path source =
        write("src/k.cl", "#include <h.h>\nkernel void k" + kernel.replace("ID", "get_global_id"));
    Path launch = folder.resolve("src/k.cldb.json");
    assertThat(Transcript.of("init", source, "--", "-I", folder.resolve("inc")))
        .isEqualTo(new Transcript(0, launch + "\n", ""));
    assertThat(launch).content().contains("\"-I ../inc\"");
    Transcript run = Transcript.of("run", launch);
    String saved = "cldb: note: saved " + folder.resolve("src/k-o.png") + "\n";
    assertThat(run.err()).isEqualTo(kernel.contains("image2d_t") ? saved : "");
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void initTakesTheOptionsThatAnotherLaunchFileHasForTheSource() throws IOException {
    write("inc/h.h", "#define TWICE(x) (2 * (x))");
    Path source =
        write(
            "k.cl",
            "#include <h.h>\nkernel void a() {} kernel void b(global int *p) { *p = TWICE(N); }");
    write(
        "a.cldb.json",
        """
        {"source": "k.cl", "kernel": "a", "buildOptions": "-I inc -D N=21", "globalSize": 1}\
        """);
    assertThat(Transcript.of("init", source, "--kernel", "b").err()).contains("a.cldb.json");
    assertThat(folder.resolve("b.cldb.json")).content().contains("\"-I inc -D N=21\"");
  }

  @Test
  void initNeedsOneKernelAndReplacesNoFile() throws IOException {
    Path source = write("k.cl", "kernel void a() {} kernel void b() {}");
    assertThat(Transcript.of("init", source).err()).contains("--kernel: a, b");
    Path mine = write("mine.json", "mine");
    assertThat(Transcript.of("init", source, "--kernel", "b", "-o", mine).exitCode()).isEqualTo(2);
    assertThat(mine).hasContent("mine");
  }

  @Test
  void sarifIsWrittenThoughTheRunFails() throws IOException {
    launchOf("out[1] = 1;");
    Path launch =
        write(
            "saves.json",
            """
            {"source": "k.cl", "globalSize": 1, "kernelArgs": {"out": {"count": 1, "save": "k.cl/x"}}}\
            """);
    Path sarif = folder.resolve("r.sarif");
    assertThat(Transcript.of("run", "--sarif", sarif, launch).exitCode()).isEqualTo(2);
    assertThat(sarif)
        .content()
        .contains("\"ruleId\": \"out-of-bounds\"", "\"executionSuccessful\": false", "in the way");
  }

  @ParameterizedTest
  @MethodSource("commands")
  void internalErrorNamesTheCommandAndItsLog(String name) throws IOException {
    var broken =
        new OutputStream() {
          @Override
          public void write(int next) {
            throw new IllegalStateException("a planted bug");
          }
        };
    Transcript result = Transcript.printingTo(broken, "", name, "--help");
    assertThat(result.exitCode()).isEqualTo(70);
    String[] parts = result.err().strip().split(", and the details are in ", 2);
    assertThat(parts[0])
        .isEqualTo(
            "cldb: error: internal error while running 'cldb %s --help'; this is a bug in cldb",
            name);
    assertThat(Path.of(parts[1])).content().contains("a planted bug", "at cldb.cli.Main.run");
    Files.delete(Path.of(parts[1]));
  }

  @Test
  void noinitBufferCountsAsUninitialized() throws IOException {
    write("k.cl", "kernel void k(global int *o) { o[0] += 1; }");
    Path sim = write("k.sim", "k.cl k 1 1 1 1 1 1 <size=4 noinit>");
    assertThat(Transcript.of("run", "--check", "uninitialized", sim).err())
        .contains("from 'o'", "[uninitialized]");
  }
}
