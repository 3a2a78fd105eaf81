package cldb.engine.jit;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.LaunchOutput;
import cldb.engine.Settings;
import cldb.engine.Settings.Tier;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.replay.EvaluationException;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Search;
import cldb.engine.run.PlainRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What vector code takes on, what it leaves to scalar code, and how it can be stopped. */
class VectorCodeTest {
  private static final int ITEMS = 128;
  private static final NdRange RANGE =
      new NdRange(new long[1], new long[] {ITEMS}, new long[] {64});

  private static String kernel(String body) {
    return "kernel void k(global int *out, global int *in) { int id = get_global_id(0), n = in[128];\n"
        + body
        + "\n}";
  }

  private static long vectorized(String body) {
    return VectorTwins.compare(
        new Fixture(kernel(body), RANGE, 8192).launch,
        new Fixture(kernel(body), RANGE, 8192).launch,
        body);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (id < 99) out[id] = in[id + 8093];",
        "if (id > 2) out[id] = in[(uint)id - 3 + 0L * n];",
        "for (int x = id + 1; x != 1; x = x & 1 ? 3 * x + 1 : x / 2) out[id]++;",
        "for (int k = 0; k < n / 3; k++) out[id * (n / 3) + k] += k;",
        "for (int k = id; k < 20 * n; k += n) out[k] += in[k] + out[id + 7000];",
        "for (int k = 0; k < 19; k++) out[k * 3 * n + id + k % 3] = out[(18 - k) * 3 * n + id + (18 - k) % 3] + 1;",
        "out[id] = out[id + 1] * 3;",
        "int own[2] = {id, 1}; struct { global int *to; int *from; } both = {out + 3, own}; both.from[n & 1]++; both.to[id] = both.from[id & 1];",
        "typedef struct { int a[50]; } S; S s = ((global S *)in)[id], t = s; t.a[id % 50] = n; ((global S *)out)[id] = t;",
        "out[atomic_inc(in + 1)] = id;",
        "int x = vload2(0, in).x; for (int k = 0; k < 1; k++) { if (id % 8 == 7) { in[1] = id; break; } out[id] = x + vload2(0, in).y; }",
        "int all[300] = {1}; for (int k = 0; k < n; k++) all[(k * id) % 300] += k; out[id] = all[id];",
        "for (int k = 0; k < 60; k++) { int x = in[id * 60 + k]; if (x % 7 == id % 5) break; atomic_add(out + x % 9, 1); }"
      })
  void runsAllOf(String body) {
    assertThat(vectorized(body)).isGreaterThanOrEqualTo(ITEMS - 8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "out[id] = 1; atomic_add(in, id); if (id == 21) out[-1] = 2;",
        "out[id] += 5; if (id == 21) printf(\"%d %d\", out[20], out[22]);",
        "if (id & 1) out[id] *= 3; in[id + 200] = id / (id - 21);",
        "out[id] = out[id == 21 ? 20 : id] + 100;",
        "vstore3(vload3(id, (global char *)out).zyx + (char)id, id, (global char *)out); in[id] = 9 / (id - 21);",
        "out[id] = in[id == 21 ? 1 << 30 : id];",
        "global int *p = id != 21 ? out : in; p[id + 200] = 5;",
        "typedef struct { int a[64]; } S; ((global S *)out)[id] = ((global S *)in)[id == 21 ? 128 : id];"
      })
  void leavesOneBatchToScalarCode(String body) {
    assertThat(vectorized(body)).isEqualTo(ITEMS - 8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "out[id + 1] = out[id] + 1;",
        "out[0] = out[0] * 3 + id;",
        "for (int k = 0; k < n / 40; k++) out[id + k] = id;",
        "for (int k = 0; k < 19; k++) out[k * 3 * n + id] = out[(18 - k) * 3 * n + id + (k == 15)] + 1;",
        "for (int k = 0; k < n * 800; k++) out[id] += k;"
      })
  void runsNoneOf(String body) {
    assertThat(vectorized(body)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(int *)&variable", "(int *)&(int3){id, 1, 2}", "(int *)&parameter"})
  void noWorkItemFindsAnothersValueInTheFourthComponentOfAVector(String pointer) {
    String source =
        """
        int swap(int3 parameter, int id) {
          int3 variable = id;
          int *words = %s, old = words[id | 3];
          words[id | 3] = 7;
          return old;
        }
        kernel void k(global int *out) { out[get_global_id(0)] = swap(1, get_global_id(0) & 3); }
        """
            .formatted(pointer);
    for (Tier tier : List.of(Tier.INTERPRETER, Tier.JVM, Tier.VECTOR)) {
      Fixture kernel = new Fixture(source, RANGE, ITEMS);
      kernel.run(tier);
      assertThat(kernel.ints(0)).as("%s", tier).containsOnly(0);
    }
  }

  @Test
  void leavesBuffersThatOverlapToScalarCode() {
    List<Launch> launches = new ArrayList<>();
    while (launches.size() < 2) {
      Fixture fixture = new Fixture(kernel("out[id] = in[id] + 1;"), RANGE, 1024);
      Buffer whole = fixture.buffers.getFirst();
      launches.add(
          new Launch(
              fixture.launch.kernel(),
              RANGE,
              List.of(
                  new Argument.Memory(whole.slice(4, 1000), Access.READ_WRITE),
                  new Argument.Memory(whole, Access.READ_WRITE)),
              1));
    }
    assertThat(VectorTwins.compare(launches.get(0), launches.get(1), "a chain")).isZero();
  }

  @Test
  void goesOnAcrossBarriersAfterABatchThatItGivesUp() {
    String body =
        """
      local int tile[64];
      int lid = get_local_id(0), sum = 0;
      for (int turn = 0, same = 1; turn < n / 32; turn++, same *= 3) {
        tile[lid] = sum + same + lid;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += tile[63 - lid] + in[id == 21 && turn == 2 ? -1 : turn];
        barrier(CLK_LOCAL_MEM_FENCE);
      }
      out[id] = sum;
      """;
    assertThat(vectorized(body)).isEqualTo(9 * ITEMS - 8);
  }

  @Test
  void anEndlessLoopOfBarriersIsInterrupted() {
    assertThat(
            interrupt(
                "for (uint i = 0; i != 1; i += 2) { out[id]++; barrier(CLK_LOCAL_MEM_FENCE); }"))
        .contains("interrupted");
  }

  @Test
  void anEndlessWorkItemIsInterruptedAndNamed() {
    assertThat(interrupt("for (uint i = 0; id == 13 && i != 1; i += 2) n++; out[id] = n;"))
        .contains("(13,0,0)", "interrupted");
  }

  @Test
  void anInterruptDoesNotWaitForABatchOfFewButSlowSteps() {
    String divisions = "x = (x | 1L << 62) / n;".repeat(12);
    assertThat(
            interrupt(
                "long x = id; for (int i = 0; id > 7 && i < 5000000; i++) { %s } out[id] = x;"
                    .formatted(divisions)))
        .contains("(8,0,0)", "interrupted");
  }

  private static String interrupt(String body) {
    Fixture kernel =
        new Fixture(
            kernel("if (id == 0) printf(\"go\");" + body),
            new NdRange(new long[1], new long[] {64}, new long[] {64}),
            256);
    CompletableFuture<byte[]> started = new CompletableFuture<>();
    Settings settings = new Settings(Set.of(), Tier.VECTOR);
    PlainRun run =
        new PlainRun(
            kernel.launch,
            settings,
            new LaunchOutput() {
              @Override
              public void print(byte[] text) {
                started.complete(text);
              }

              @Override
              public void notice(String message) {
                kernel.notice(message);
              }
            });
    started.thenRunAsync(run::cancel, CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS));
    run.run();
    return String.join("\n", kernel.notices);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aConditionStopsAtItsMomentAndHistoryUndoesTheRest(boolean counts)
      throws EvaluationException {
    String source =
        kernel(
            "out[id] += 7;\nif (id % 3) out[id + 50000] = -id; // @late\nvstore2((int2)id, id + 200, in);");
    Fixture kernel =
        new Fixture(
            source, new NdRange(new long[1], new long[] {40_000}, new long[] {64}), 100_000);
    try (Execution run = kernel.debug(Tier.VECTOR)) {
      run.forward(
          new Search(_ -> true)
              .probes(
                  List.of(kernel.probe("late", "out[id] == 31422", counts ? _ -> true : null))));
      assertThat(kernel.value(run, "id")).isEqualTo(31_415);
      assertThat(Arrays.copyOfRange(kernel.ints(0), 31_414, 31_417))
          .containsExactly(31_421, 31_422, 31_416);
      run.goTo(Moment.START);
      assertThat(Arrays.mismatch(kernel.ints(0), IntStream.range(0, 100_000).toArray()))
          .isEqualTo(-1);
      assertThat(Arrays.mismatch(kernel.ints(1), kernel.ints(0))).isEqualTo(-1);
    }
  }

  @Test
  void machineCodeGoesWithItsProgram() throws IOException, InterruptedException {
    vectorized("out[id] = 1;");
    long before = executablePages();
    for (int program = 0; program < 20; program++) {
      vectorized("out[id] = %d;".formatted(program));
    }
    for (int tries = 0; tries < 100 && executablePages() > before; tries++) {
      System.gc();
      Thread.sleep(10);
    }
    assertThat(executablePages()).isLessThanOrEqualTo(before);
  }

  /** Those that belong to no file. The JVM's own code is writable too. */
  private static long executablePages() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .map(line -> line.split("[- ]+", 3))
        .filter(parts -> parts[2].strip().equals("r-xp 00000000 00:00 0"))
        .mapToLong(
            parts ->
                Long.parseUnsignedLong(parts[1], 16) - Long.parseUnsignedLong(parts[0], 16) >> 12)
        .sum();
  }
}
