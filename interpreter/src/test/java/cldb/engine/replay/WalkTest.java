package cldb.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.Settings.Tier;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Pointers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Walks that mix all kinds of search meet the stops and the output of single runs forward. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WalkTest {
  private static final String SOURCE =
      """
      kernel void k(global int *out, global int *in) {
        local int shared[8];
        int id = get_global_id(0), lid = get_local_id(0), sum = id;
        for (int i = 0; i < (id == 2003 ? 30000 : 3); i++) sum = sum * 3 + i;
        shared[lid] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += shared[7 - lid] + in[id % 1777 == 5 ? -1 : id]; // @read
        if (id % 901 == 0) printf("%d ", id);
        if (id % 1500 == 7) in[3] += sum;
        out[id] = sum; // @store
      }
      """;

  private static Fixture kernel() {
    return new Fixture(SOURCE, 4000, 8);
  }

  private static List<Search> searches(Fixture kernel) {
    long element = Pointers.start(Pointers.FIRST_ARGUMENT + 1) + 3 * Integer.BYTES;
    Watchpoint watch = new Watchpoint.OnMemory(element, 4, new WorkItemId(0, 0, 0), true, true);
    return List.of(
        new Search(_ -> true).probes(List.of(kernel.probe("read", "id % 1300 == 9", null))),
        new Search(_ -> true)
            .probes(List.of(kernel.probe("store", "id % 2 == 0", hit -> hit % 700 == 0))),
        new Search(_ -> true).faults((_, _) -> true),
        new Search(_ -> true).watchpoints(List.of(watch)));
  }

  private static int state(Fixture kernel) {
    return Arrays.deepHashCode(new int[][] {kernel.ints(0), kernel.ints(1)});
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "JVM"})
  void searchesOfAllKindsInBothDirections(Tier tier) {
    List<NavigableMap<Moment, Integer>> stops = new ArrayList<>();
    Fixture kernel = kernel();
    List<Search> loud = searches(kernel);
    List<Search> silent = searches(kernel).stream().map(Search::silent).toList();
    for (int kind = 0; kind < loud.size(); kind++) {
      Fixture reference = kernel();
      Search search = searches(reference).get(kind);
      stops.add(new TreeMap<>());
      try (Execution run = reference.debug(Tier.INTERPRETER)) {
        while (run.forward(search) instanceof Outcome.Stopped) {
          stops.getLast().put(run.now(), state(reference));
        }
      }
    }
    Random random = new Random(3);
    try (Execution run = kernel.debug(tier)) {
      for (int move = 0; move < 100; move++) {
        int kind = random.nextInt(loud.size());
        Search search = (random.nextInt(4) == 0 ? silent : loud).get(kind);
        boolean back = random.nextInt(5) < 2;
        Map.Entry<Moment, Integer> expected =
            back ? stops.get(kind).lowerEntry(run.now()) : stops.get(kind).higherEntry(run.now());
        Outcome outcome = back ? run.backward(search) : run.forward(search);
        assertThat(outcome instanceof Outcome.Stopped ? Map.entry(run.now(), state(kernel)) : null)
            .isEqualTo(expected);
      }
      run.forward(new Search(_ -> true));
      assertThat(run.faults()).singleElement().extracting("count").isEqualTo(3L);
    }
    assertThat(kernel.printed).hasToString("0 901 1802 2703 3604 ");
  }
}
