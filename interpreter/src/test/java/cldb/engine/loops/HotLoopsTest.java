package cldb.engine.loops;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.Settings.Tier;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.Pointers;
import cldb.engine.replay.EvaluationException;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Outcome;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Search;
import cldb.engine.replay.Watchpoint;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HotLoopsTest {
  private static final String LONG_LOOP =
      """
      int mix(int a, int b) {
        int pair[2] = {a, b};
        return pair[a & 1] * 31 + b; // @mix
      }
      kernel void churn(global int *out) {
        int sum = 0;
        for (int i = 0; i < 300000; i++) {
          sum = (sum >> 1) + mix(sum, i); // @turn
          out[i == 250000 ? 1 : 0] = sum;
          if (i == 280000) out[i] = 1;
        }
        out[0] = sum; // @after
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sum += twice(i) * twice(sum + twice(i ^ 3));",
        "out[(i * 7 + id) % 66 - 1] += i;",
        "sum += 100 / (i % 997); if (i % 1500 == 0) printf(\"%d\", sum);",
        "sum += *(global int *)((global char *)out + (i % 1900 == 0 ? 1 : 4));",
        "Pair p = {i, 2}, q; q = p; p = swapped(q); sum += p.a + (int)p.b;",
        "switch (i & 7) { case 1: sum++; case 5: sum *= 3; break; case 6: continue; }",
        "float4 v = vload4(i & 3, (global float *)out) + sqrt((float)i); sum += v.y * sin(v.x);",
        "uchar c[3] = {i, 200}; short s[2] = {-i, i}; sum += c[i % 3] + s[i & 1] + (ushort)s[0];",
        "for (long j = 0; j < (i & 3); j++) for (int k = 0; k < 2; k++) sum ^= j << k + id;",
        "double d = as_double(0x7ff0000000000001L + (i & 1)); sum += as_long(d) >> 1 & 0xff;",
        "long w[2] = {i}; char c[2] = {-i}; sum += w[i & 1] + c[i & 1] + get_local_size(i & 1);",
        "shared[lid] = sum; if (i % 800 == 0) barrier(CLK_LOCAL_MEM_FENCE); sum += shared[1];"
      })
  void aCompiledLoopLeavesAllAsTheInterpreterDoes(String body) {
    String source =
        """
        typedef struct { int a; float b; } Pair;
        Pair swapped(Pair p) { return (Pair){p.b, p.a}; }
        int twice(int x) { int n = 0; for (int k = 0; k < 2; k++) n += x; return n; }
        kernel void loop(global int *out) {
          local int shared[2];
          int id = get_global_id(0), lid = get_local_id(0), sum = id;
          for (int i = 0; i < 4000; i++) { BODY }
          out[id] += sum;
        }
        """
            .replace("BODY", body);
    NdRange range = new NdRange(new long[1], new long[] {4}, new long[] {2});
    Fixture looped = new Fixture(source, range, 64);
    Fixture interpreted = new Fixture(source, range, 64);
    // Without compiled code, each of the 16,000 turns would be an advance of its own.
    assertThat(LoopTwins.compare(looped.launch, interpreted.launch)).isLessThan(2000);
    assertThat(looped.ints(0)).isEqualTo(interpreted.ints(0));
  }

  @Test
  void everyKindOfStopInALongLoopIsTheInterpreters() throws EvaluationException {
    List<String> stops = stops(Tier.AUTO);
    assertThat(stops).hasSize(9).isEqualTo(stops(Tier.INTERPRETER));
  }

  private static List<String> stops(Tier tier) throws EvaluationException {
    Fixture kernel =
        new Fixture(LONG_LOOP, new NdRange(new long[1], new long[] {1}, new long[] {1}), 2);
    long second = Pointers.start(Pointers.FIRST_ARGUMENT) + 4;
    List<Probe> probes =
        List.of(
            kernel.probe(
                "turn", "i == 90000 || i > 10 && out[i == 120000 ? 9 : 1] < 0 && i < 9", null),
            kernel.probe("turn", "i % 2 == 1", hit -> hit == 75000),
            kernel.probe("mix", null, hit -> hit % 100000 == 0),
            kernel.probe("after", null, null));
    Search search =
        new Search(_ -> true)
            .probes(probes)
            .watchpoints(
                List.of(new Watchpoint.OnMemory(second, 4, new WorkItemId(0, 0, 0), false, true)))
            .faults((_, _) -> true);
    List<String> stops = new ArrayList<>();
    try (Execution run = kernel.debug(tier)) {
      while (run.forward(search) instanceof Outcome.Stopped(List<Event> events)) {
        stops.add(run.now() + " " + events.getFirst().getClass() + " " + kernel.ints(0)[0]);
      }
    }
    return stops;
  }
}
