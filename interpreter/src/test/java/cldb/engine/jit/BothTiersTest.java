package cldb.engine.jit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.Fixture;
import cldb.engine.Settings;
import cldb.engine.Settings.Tier;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.FaultCount;
import cldb.engine.memory.NdRange;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kernels that take the JVM tier's rarer paths give the interpreter's results and faults. */
class BothTiersTest {
  private static List<String> compare(String source) {
    return compare(source, new NdRange(new long[1], new long[] {64}, new long[] {16}));
  }

  private static List<String> compare(String source, NdRange range) {
    Fixture interpreted = new Fixture(source, range, 256);
    Fixture compiled = new Fixture(source, range, 256);
    try (BoundLaunch bound =
        new BoundLaunch(compiled.launch, new Settings(CheckKind.defaults(), Tier.JVM))) {
      assertThat(CompiledKernel.of(bound, Variant.PLAIN, compiled)).isPresent();
    }
    List<String> faults = describe(interpreted.runWithoutSpotCheck(Tier.INTERPRETER));
    assertThat(describe(compiled.runWithoutSpotCheck(Tier.JVM))).isEqualTo(faults);
    assertThat(compiled.ints(0))
        .isEqualTo(interpreted.ints(0))
        .isNotEqualTo(IntStream.range(0, 256).toArray());
    return faults;
  }

  private static List<String> describe(List<FaultCount> faults) {
    return faults.stream().map(fault -> fault.count() + " " + fault.first()).toList();
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
  }

  @Test
  void aLoopTooLargeForOneMethodWithBarriersInIt() {
    String body =
        lines(
            1500,
            n ->
                "if (v%d & %d) v%d += in[(id + %d) %% 256]; else f = f * 0.5f + v%d;%s"
                    .formatted(n % 40, n, n % 37, n, n % 31, n % 600 == 599 ? "barrier(1);" : ""));
    String source =
        """
        kernel void k(global int *out, global int *in) {
          int id = get_global_id(0); float f = id;
          %s
          for (int turn = 0; turn < 3; turn++) {
            %s
            if (v3 %% 7 == 0 && id > 1000) break;
          }
          out[id] = as_int(f) %s;
        }
        """
            .formatted(
                lines(40, n -> "int v%d = id * %d;".formatted(n, n)),
                body,
                lines(40, n -> "^ v" + n));
    assertThat(compare(source)).isEmpty();
  }

  @Test
  void aSwitchWithManyCases() {
    String cases =
        lines(900, n -> "case %d: x = x * %d + 1; if (x & 8) break;".formatted(3 * n, n));
    String source =
        "kernel void k(global int *out) { int id = get_global_id(0), x = id;"
            + "switch (id * 41) {%s default: x--; } switch (id * 5000000000L) {".formatted(cases)
            + "case 5000000000L: x++; } out[id] = x; }";
    assertThat(compare(source)).isEmpty();
  }

  @Test
  void aFaultInAHelperTooLargeToInlineHasItsCallers() {
    String source =
        """
        float4 big(global int *p, int *mine, int i) { int sum = 0; %s *mine += p[i]; return sum; }
        float middle(global int *p, int i) { int mine = 1; return big(p, &mine, i).y + mine; }
        kernel void k(global int *out, global int *in) {
          int id = get_global_id(0);
          out[id] = middle(in, id) + middle(in + 200, id);
        }
        """
            .formatted(lines(300, n -> "sum = sum * 3 + (i ^ %d);".formatted(n)));
    assertThat(compare(source))
        .singleElement()
        .asString()
        .startsWith("8 ")
        .contains("in[256]", "(56,0,0)", "function=middle", "function=k");
  }

  @Test
  void pointersThatMoveSwapAndOverflow() {
    String source =
        """
        kernel void k(global int *out, global int *a, global int *b) {
          int id = get_global_id(0), sum = 0;
          global int *p = a, *q = b + 255;
          for (global int *r = a + id; r < a + 258; r += 50) sum += r[-1];
          for (int i = 0; i < 5; i++) { global int *t = p; p = q; q = t; sum += p[~i & 1]; }
          sum += a[(1L << 62) + id];
          sum += *(global int *)((global char *)a + id);
          sum += *(global int *)((ulong)b + 4 * id);
          sum += *(id & 1 ? a : 0);
          out[id] = sum;
        }
        """;
    assertThat(compare(source).toString())
        .contains("a[-1]", "b[256]", "far outside", "not aligned", "null pointer");
  }

  @Test
  void aRowWhoseEndsAreInsideButWhoseMiddleIsNot() {
    // Fifteen steps of this size go round the 32 bits exactly once, to land one element back.
    String source =
        """
        kernel void k(global int *out, global char *in) {
          uint lid = get_local_id(0);
          out[get_global_id(0)] = in[lid * 0x11111111u + 9];
        }
        """;
    assertThat(compare(source)).singleElement().asString().startsWith("56 ");
  }

  @Test
  void aRowThatLeavesItsBufferAtEitherEnd() {
    String source =
        """
        kernel void k(global int *out, global int *in) {
          int id = get_global_id(0);
          out[63 - id] = in[4 * id + 5] + in[id - 2];
        }
        """;
    assertThat(compare(source)).hasSize(2);
  }

  @Test
  void valuesThatOnlySomeWorkItemsChangeBetweenBarriers() {
    String source =
        """
        kernel void k(global int *out) {
          int lid = get_local_id(0), same = get_group_id(0), some = 5, counted = 0;
          for (int turn = 0; turn < 3 + get_group_id(0); turn++) {
            barrier(CLK_LOCAL_MEM_FENCE);
            same = same * 3 + turn;
            if (lid > turn) some = 7 + turn;
            for (int i = 0; i < lid; i++) counted++;
            if (turn & 1) barrier(CLK_LOCAL_MEM_FENCE);
          }
          out[get_global_id(0)] = same * 10000 + some * 1000 + counted;
        }
        """;
    assertThat(compare(source)).isEmpty();
  }

  @Test
  void workItemsThatPartWaysAtBarriers() {
    String source =
        """
        void wait(void) { barrier(CLK_LOCAL_MEM_FENCE); }
        kernel void k(global int *out) {
          local int count;
          int lid = get_local_id(0);
          if (lid == 9) return;
          for (int i = 0; i < lid % 4; i++) { count++; wait(); }
          if (lid & 1) wait(); else barrier(CLK_LOCAL_MEM_FENCE);
          out[get_global_id(0)] = count;
        }
        """;
    assertThat(compare(source)).isNotEmpty().allMatch(fault -> fault.contains("of 16"));
  }

  /** A copy of the code after each barrier would be more than the tier compiles. */
  @ParameterizedTest
  @ValueSource(strings = {"get_group_id(0)", "id / 8"})
  void aThousandBarriersThatCanBeSkipped(String chooser) {
    String stages =
        lines(
            1000,
            n ->
                "if ((mask >> %d) & 1) { tile[lid] = sum; barrier(1); sum += tile[15 - lid] ^ same++; }"
                    .formatted(n % 7));
    String source =
        """
        kernel void k(global int *out) {
          local int tile[16];
          int id = get_global_id(0), lid = get_local_id(0), mask = 5 + 9 * (%s), sum = id, same = 3;
          for (int turn = 0; turn < 2; turn++) {
            %s
          }
          out[id] = sum + same;
        }
        """
            .formatted(chooser, stages);
    assertThat(compare(source).isEmpty()).isEqualTo(chooser.contains("group"));
  }

  @Test
  void aNonUniformRangeInThreeDimensionsWithOffsets() {
    String source =
        """
        kernel void k(global int *out) {
          local int all[12];
          int mine[2] = {get_global_id(0), get_global_id(2)};
          all[get_local_linear_id()] = get_global_id(1) + get_group_id(0) * get_local_size(2);
          barrier(CLK_LOCAL_MEM_FENCE);
          out[get_global_linear_id()] = all[0] * 100 + mine[get_local_id(0) & 1]
              + get_local_size(get_local_id(1)) + get_num_groups(7);
        }
        """;
    NdRange range = new NdRange(new long[] {1, 2, 3}, new long[] {7, 5, 3}, new long[] {3, 2, 2});
    assertThat(compare(source, range)).isEmpty();
  }

  @Test
  void privateStructsThatBecomeRegisters() {
    String source =
        """
        typedef struct { int n; float f; long wide; float2 v; } S;
        typedef union { float f; int i; uchar bytes[4]; } U;
        S bump(S s) { s.n++; s.f *= 1.5f; s.wide += 1L << 33; s.v += s.v.yx; return s; }
        kernel void k(global int *out) {
          int id = get_global_id(0);
          S s = {id, 2, -id, (float2)(1, id)};
          U u = {id}, w = {id};
          for (int i = 0; i < id % 5; i++) { s = bump(s); u.i += 3; w.bytes[1]++; }
          barrier(CLK_LOCAL_MEM_FENCE);
          out[id] = s.n + as_int(s.f) + (s.wide >> 31) + (int)s.v.x + as_int(u.f * 2) + w.i;
        }
        """;
    assertThat(compare(source)).isEmpty();
  }

  @Test
  void aSwitchWithMoreEmptyCasesThanOnePartHolds() {
    String source =
        """
        kernel void k(global int *out) {
          int id = get_global_id(0), x = 0;
          for (int n = id; n < 4000; n += 64) {
            switch (n) { %s default: x += 1000; }
            x++;
          }
          out[id] = x;
        }
        """
            .formatted(
                lines(4000, n -> "case %d: %s;".formatted(n, n % 3 == 0 ? "break" : "continue")));
    assertThat(compare(source)).isEmpty();
  }

  @Test
  void jumpsPastDeclarationsAndIntoLoops() {
    String source =
        """
        kernel void k(global int *out, global int *in) {
          int id = get_global_id(0), sum = 0, i = 0;
          switch (id % 3) {
            int never = 7;
            case 0:;
              int far = id - 100000000;
              int table[3] = {id, id, id};
            case 1:
              sum += in[far + 100000000] + table[1] + never;
          }
          if (id & 4) goto inside;
          for (i = 1; i < 3; i++) {
            global int *p = in + id;
            barrier(CLK_LOCAL_MEM_FENCE);
          inside:
            sum += *p;
          }
          out[id] = sum;
        }
        """;
    assertThat(compare(source).toString()).contains("in[100000000]", "null pointer");
  }

  @Test
  void aKernelThatNoClassCanHoldIsInterpreted() {
    // Classes bear their kernel's name, and the JVM allows a name 65,535 bytes.
    String source =
        "kernel void %s(global int *out) { out[get_global_id(0)] = 7; }"
            .formatted("k".repeat(70_000));
    Fixture kernel = new Fixture(source, 200_000, 100);
    assertThatThrownBy(() -> kernel.run(Tier.JVM)).isInstanceOf(IllegalArgumentException.class);
    assertThat(kernel.run(Tier.AUTO)).isEmpty();
    assertThat(IntStream.of(kernel.ints(0)).distinct()).containsExactly(7);
    assertThat(kernel.notices)
        .singleElement()
        .asString()
        .startsWith("internal error while compiling kernel")
        .endsWith("interpreter takes over");
  }

  @Test
  void callsTooDeepForAThreadsStackAreInterpreted() {
    String helpers =
        lines(
            3000,
            n ->
                "int f%d(global int *p, int x) { return f%d(p, x + 1) + p[0] * p[x & 1]; }"
                    .formatted(n + 1, n));
    String source =
        """
        int f0(global int *p, int x) { return x; }
        %s
        kernel void k(global int *out, global int *in) { out[get_global_id(0)] = f3000(in, 5); }
        """
            .formatted(helpers);
    Fixture kernel = new Fixture(source, 4, 1);
    assertThat(kernel.run(Tier.JVM)).isEmpty();
    assertThat(kernel.ints(0)).containsOnly(3005);
  }

  @Test
  void aPointerThatStraysOutOfTheRangeOfOffsetsAndComesBack() {
    String source =
        """
        typedef struct { int words[1 << 20]; } Large;
        kernel void k(global int *out, global int *in) {
          int id = get_global_id(0), far = in[1] << 24, back = -far;
          long wide = far;
          global Large *p = (global Large *)in;
          out[id] = (p + far + back)->words[7];
          out[id] += (p + wide - wide)->words[7];
          out[id] += (p + id - id)->words[7];
        }
        """;
    assertThat(compare(source)).hasSize(2).allMatch(fault -> fault.contains("far outside"));
  }
}
