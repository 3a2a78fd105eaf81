package cldb.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.CompileClock;
import cldb.engine.Fixture;
import cldb.engine.Settings.Tier;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Pointers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExecutionTest {
  /** Each group depends on the one before, and its work-items on each other. */
  static final String RELAY =
      """
      int mix(int a, int b) {
        int history[2] = {a, b};
        return history[a & 1] * 31 + b; // @mix
      }
      kernel void relay(global int *out, global int *baton) {
        local int shared[8];
        int id = get_global_id(0), lid = get_local_id(0);
        int seen = baton[0];
        baton[0] = mix(seen, id); // @pass
        for (int turn = 0; turn < 3; turn++) {
          shared[lid] = seen + turn;
          barrier(CLK_LOCAL_MEM_FENCE);
          seen ^= shared[7 - lid] + id; // @turn
          barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (lid == 0 && id % 800 == 0) printf("%d ", id);
        out[id] = seen; // @store
      }
      """;

  static final int ITEMS = 4000;
  static final String PRINTED = "0 800 1600 2400 3200 ";

  static Search stopAt(Probe... probes) {
    return new Search(_ -> true).probes(List.of(probes)).faults((_, _) -> true);
  }

  static Event only(Outcome outcome) {
    assertThat(outcome).isInstanceOf(Outcome.Stopped.class);
    assertThat(((Outcome.Stopped) outcome).events()).hasSize(1);
    return ((Outcome.Stopped) outcome).events().getFirst();
  }

  private static String state(Fixture kernel, Execution run) throws EvaluationException {
    return List.of(
            run.now(),
            run.workItem().id(),
            run.workItem().frames().stream().map(Frame::span).toList(),
            Arrays.hashCode(kernel.ints(0)),
            kernel.ints(1)[0],
            kernel.value(run, "get_local_id(0)"))
        .toString();
  }

  @ParameterizedTest
  @EnumSource
  void anyWalkMeetsTheStatesOfOneRunForward(Tier tier) throws EvaluationException {
    List<String> states = new ArrayList<>();
    Fixture reference = new Fixture(RELAY, ITEMS, 8);
    try (Execution run = reference.debug(Tier.INTERPRETER)) {
      Search search = stopAt(reference.probe("turn", "(seen + id) % 197 == 0", null));
      while (run.forward(search) instanceof Outcome.Stopped) {
        states.add(state(reference, run));
      }
    }
    assertThat(states).hasSizeGreaterThan(30);
    Fixture kernel = new Fixture(RELAY, ITEMS, 8);
    try (Execution run = kernel.debug(tier)) {
      Search search = stopAt(kernel.probe("turn", "(seen + id) % 197 == 0", null));
      Random random = new Random(7);
      for (int at = -1; at < states.size() - 1; ) {
        boolean back = at > 0 && random.nextInt(5) < 2;
        only(back ? run.backward(search) : run.forward(search));
        at += back ? -1 : 1;
        assertThat(state(kernel, run)).isEqualTo(states.get(at));
      }
      assertThat(run.forward(search)).isInstanceOf(Outcome.Exhausted.class);
    }
    assertThat(kernel.ints(0)).isEqualTo(reference.ints(0));
    assertThat(kernel.printed).hasToString(PRINTED);
  }

  @ParameterizedTest
  @EnumSource
  void hitsAreCountedFromTheStartWheneverTheProbeComes(Tier tier) throws EvaluationException {
    Fixture kernel = new Fixture(RELAY, ITEMS, 8);
    try (Execution run = kernel.debug(tier)) {
      only(run.forward(stopAt(kernel.probe("store", "id == 2500", null))));
      Search thousands = stopAt(kernel.probe("store", "id % 2 == 1", hit -> hit % 500 == 0));
      only(run.forward(thousands));
      assertThat(kernel.value(run, "id")).isEqualTo(2999);
      only(run.backward(thousands));
      assertThat(kernel.value(run, "id")).isEqualTo(1999);
      only(run.forward(thousands));
      only(run.forward(thousands));
      assertThat(kernel.value(run, "id")).isEqualTo(3999);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWatchpointFindsTheStoreInBothDirections(Tier tier) throws EvaluationException {
    Fixture kernel = new Fixture(RELAY, ITEMS, 8);
    long element = Pointers.start(Pointers.FIRST_ARGUMENT) + 4 * 3210;
    Watchpoint watch = new Watchpoint.OnMemory(element, 4, new WorkItemId(0, 0, 0), false, true);
    Search search = new Search(_ -> true).watchpoints(List.of(watch));
    try (Execution run = kernel.debug(tier)) {
      assertThat(only(run.forward(search))).isEqualTo(new Event.Accessed(watch, true));
      Moment store = run.now();
      assertThat(kernel.value(run, "id == 3210 && out[id] == seen")).isEqualTo(1);
      assertThat(run.forward(search)).isInstanceOf(Outcome.Exhausted.class);
      only(run.backward(search));
      assertThat(run.now()).isEqualTo(store);
      assertThat(run.backward(search)).isInstanceOf(Outcome.Exhausted.class);
      assertThat(kernel.value(run, "get_global_id(0)")).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource
  void lookingAheadLosesNoOutput(Tier tier) {
    Fixture kernel = new Fixture(RELAY, ITEMS, 8);
    try (Execution run = kernel.debug(tier)) {
      only(run.forward(stopAt(kernel.probe("store", "id == 2000", null)).silent()));
      assertThat(kernel.printed).isEmpty();
      run.forward(stopAt());
    }
    assertThat(kernel.printed).hasToString(PRINTED);
  }

  @ParameterizedTest
  @EnumSource
  void samplingSeesEveryVisitAndComesBack(Tier tier) throws EvaluationException {
    Fixture kernel = new Fixture(RELAY, ITEMS, 8);
    int[] sampled = new int[ITEMS];
    try (Execution run = kernel.debug(tier)) {
      only(run.forward(stopAt(kernel.probe("turn", "id == 900", null))));
      String before = state(kernel, run);
      var at = kernel.statement("store");
      SampleSink sampler =
          new SampleSink() {
            @Override
            public boolean reaches(long x, long y, long z, int mark) {
              return true;
            }

            @Override
            public void visit(long x, long y, long z, long bits) {
              sampled[(int) x] += (int) bits;
            }

            @Override
            public void fault(long x, long y, long z) {
              throw new AssertionError("a fault at " + x);
            }
          };
      assertThat(run.sample(List.of(at), kernel.expression("seen", at, false), sampler)).isTrue();
      assertThat(state(kernel, run)).isEqualTo(before);
      run.forward(stopAt(kernel.probe("turn", "id < 0", null)));
    }
    assertThat(sampled).isEqualTo(kernel.ints(0));
    assertThat(kernel.printed).hasToString(PRINTED);
  }

  @ParameterizedTest
  @EnumSource
  void aFaultOnAllCoresIsFoundAgainInOrder(Tier tier) {
    String source =
        """
        kernel void k(global int *out) {
          int id = get_global_id(0);
          if (id % 30000 == 0) printf("%d ", id);
          out[id] += out[id % 50000 == 49999 ? -1 : id];
        }
        """;
    Fixture kernel = new Fixture(source, 200_000, 100);
    try (Execution run = kernel.debug(tier)) {
      for (int id = 49_999; id < 200_000; id += 50_000) {
        Event.Faulted faulted = (Event.Faulted) only(run.forward(stopAt()));
        assertThat(faulted.fault().workItem().x()).isEqualTo(id);
        assertThat(Arrays.copyOfRange(kernel.ints(0), id - 1, id + 1))
            .containsExactly(2 * (id - 1), id);
      }
      run.forward(stopAt());
      assertThat(run.faults()).singleElement().extracting("count").isEqualTo(4L);
    }
    assertThat(kernel.printed)
        .hasToString(
            IntStream.range(0, 7).mapToObj(n -> n * 30_000 + " ").collect(Collectors.joining()));
  }

  @ParameterizedTest
  @EnumSource
  void anEndlessLoopInALaterGroupCanBePausedAgainAndAgain(Tier tier) throws EvaluationException {
    String source =
        """
        kernel void k(global int *out) {
          ulong turns = 0;
          while (get_global_id(0) == 130)
            turns++;
          out[get_global_id(0)] = turns;
        }
        """;
    Fixture kernel = new Fixture(source, 256, 4);
    try (Execution run = kernel.debug(tier)) {
      Moment last = Moment.START;
      for (int pauses = 0; pauses < 3 || run.workItem().id().x() != 130; pauses++) {
        CompletableFuture.delayedExecutor(150, TimeUnit.MILLISECONDS).execute(run::interrupt);
        assertThat(run.forward(stopAt())).isInstanceOf(Outcome.Interrupted.class);
        assertThat(run.now()).isGreaterThan(last);
        last = run.now();
      }
      assertThat(kernel.value(run, "out[129] + out[131]")).isEqualTo(131);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "out[id] += in[id] * 3",
        "out[id] += out[max(id - 5000, 0)]",
        "out[id] += out[min(id + 5000, 299999)]",
        "out[id % 70001] = id",
        "global int *p = id & 1 ? out : in; out[id] += p[max(id - 5001, 0)]",
        "out[id] = atomic_inc(in)",
        "out[id] = ++total"
      })
  void runningAheadOfABreakpointGivesTheOrdersResult(String work) throws EvaluationException {
    String source =
        """
        global int total;
        kernel void k(global int *out, global int *in) {
          int id = get_global_id(0);
          float busy = id;
          for (int i = 0; i < 20; i++) busy = sqrt(busy + 1);
          %s;
          if (busy < 0) out[id] = 0; // @end
        }
        """
            .formatted(work);
    List<int[]> seen = new ArrayList<>();
    for (boolean counts : List.of(true, false)) {
      // A probe that counts its hits keeps the launch in order.
      Fixture kernel = new Fixture(source, 300_000, 50);
      try (Execution run = kernel.debug(Tier.JVM)) {
        only(run.forward(stopAt(kernel.probe("end", "id == 271828", counts ? _ -> true : null))));
        assertThat(kernel.value(run, "id")).isEqualTo(271_828);
        seen.add(kernel.ints(0));
        run.goTo(Moment.START);
        assertThat(Arrays.equals(kernel.ints(0), IntStream.range(0, 300_000).toArray())).isTrue();
      }
    }
    assertThat(Arrays.mismatch(seen.get(0), seen.get(1))).isEqualTo(-1);
  }

  @Test
  void oneLongGroupGoesBackToCompiledCodeAfterAStop() throws EvaluationException {
    String source =
        """
        kernel void k(global int *out) {
          uint sum = 0; // @first
          for (uint i = 0; i < 400000000; i++)
            sum += i;
          out[0] = sum;
          printf("done");
        }
        """;
    Fixture kernel = new Fixture(source, 1, 1);
    try (Execution run = kernel.debug(Tier.AUTO)) {
      Search search = stopAt(kernel.probe("first", null, null));
      only(run.forward(search));
      assertThat(run.forward(search)).isInstanceOf(Outcome.Exhausted.class);
    }
    assertThat(kernel.ints(0)[0]).isEqualTo((int) (400_000_000L * 399_999_999 / 2));
    assertThat(kernel.printed).hasToString("done");
  }

  @ParameterizedTest
  @ValueSource(strings = {"for (;;);", "again: goto again;", "while (1) {}", "do {} while (1);"})
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anEmptyEndlessLoopCanBePaused(String loop) {
    Fixture kernel = new Fixture("kernel void k(global int *out) { %s }".formatted(loop), 1, 1);
    try (Execution run = kernel.debug(Tier.AUTO)) {
      for (int pauses = 0; pauses < 2; pauses++) {
        CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(run::interrupt);
        assertThat(run.forward(stopAt())).isInstanceOf(Outcome.Interrupted.class);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStepWithTwoFaultsCountsEachOnce(Tier tier) {
    String source =
        """
        typedef struct { int words[4]; } S;
        kernel void k(global int *out) {
          global S *none = 0;
          *none = ((global S *)out)[100];
        }
        """;
    Fixture kernel = new Fixture(source, 1, 1);
    try (Execution run = kernel.debug(tier)) {
      Search nulls = new Search(_ -> true).faults((kind, _) -> kind == CheckKind.NULL_POINTER);
      only(run.forward(nulls));
      run.forward(nulls);
      assertThat(run.faults()).extracting("count").containsExactly(1L, 1L);
    }
  }

  @Test
  void aTraceOfLimitedDepthRunsThroughCallsAndOtherWorkItems() {
    String source =
        """
        int slow(int x) {
          for (int i = 0; i < 100000; i++) x += i;
          return x;
        }
        kernel void k(global int *out) {
          out[get_global_id(0)] = slow(1);
          barrier(CLK_GLOBAL_MEM_FENCE);
          out[0] = 7;
        }
        """;
    try (Execution run = new Fixture(source, 4, 4).debug(Tier.AUTO)) {
      List<String> seen = new ArrayList<>();
      Search trace =
          new Search(
              event -> {
                WorkItemView item = run.workItem();
                String what = event instanceof Event.Returned ? "back at " : "";
                seen.add(item.localIndex() + ": " + what + item.frames().getFirst().span().line());
                return false;
              });
      run.forward(trace.trace(_ -> true).depth(item -> item.localIndex() == 2 ? 1 : 0));
      assertThat(seen).containsExactly("2: 6", "2: 2", "2: back at 6", "2: 7", "2: 8", "2: 9");
    }
  }

  /** Waves would wait for ever for the vector code of a form that never runs. */
  @Test
  void aMoveAsksForNoOtherCodeThanThatWhichIsWarm() {
    String source =
        """
        kernel void k(global int *out) {
          int id = get_global_id(0);
          out[id ^ 1] += id; // @store
        }
        """;
    Fixture kernel = new Fixture(source, 1 << 20, 64);
    try (Execution run = kernel.debug(Tier.JVM)) {
      only(run.forward(stopAt(kernel.probe("store", "id == 1000000", null))));
      Moment stop = run.now();
      run.goTo(Moment.START);
      run.goTo(stop);
      long compiling = CompileClock.nanoseconds();
      run.forward(stopAt());
      assertThat(CompileClock.nanoseconds())
          .as("the form with no condition is compiled only now")
          .isGreaterThan(compiling);
    }
  }

  @Test
  void aClosedExecutionTouchesNoMemory() {
    Fixture kernel = new Fixture(RELAY, 8, 8);
    Execution run = kernel.debug(Tier.AUTO);
    run.close();
    run.close();
    assertThatThrownBy(run::workItem).hasMessageContaining("closed");
    assertThatThrownBy(() -> run.forward(stopAt())).hasMessageContaining("closed");
    kernel.run(Tier.AUTO);
    assertThat(kernel.printed).hasToString("0 ");
  }

  @Test
  void aGroupThatLoopsOnWhatItReadTooEarlyIsRunAgainInOrder() {
    String source =
        """
        kernel void k(global int *out) {
          int id = get_global_id(0), before = id ? out[id - 1] : -1;
          float busy = id;
          for (int i = 0; i < 200; i++) busy = sqrt(busy + 1);
          while (before >= 0) busy++;
          out[id] = -1 - (int)busy; // @store
        }
        """;
    Fixture kernel = new Fixture(source, 200_000, 50);
    try (Execution run = kernel.debug(Tier.JVM)) {
      assertThat(run.forward(stopAt(kernel.probe("store", "id < 0", null))))
          .isInstanceOf(Outcome.Exhausted.class);
    }
    assertThat(IntStream.of(kernel.ints(0)).distinct()).containsExactly(-2);
  }
}
