package cldb.engine.replay;

import static cldb.engine.replay.ExecutionTest.ITEMS;
import static cldb.engine.replay.ExecutionTest.PRINTED;
import static cldb.engine.replay.ExecutionTest.RELAY;
import static cldb.engine.replay.ExecutionTest.only;
import static cldb.engine.replay.ExecutionTest.stopAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.Fixture;
import cldb.engine.Settings;
import cldb.engine.Settings.Tier;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.CheckKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Conditions, sampled values and edits. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExpressionsTest {
  @ParameterizedTest
  @EnumSource
  void anEditIsReplayedAndDiscardsLaterOnes(Tier tier) throws EvaluationException {
    Fixture kernel = new Fixture(RELAY, ITEMS, 8);
    try (Execution run = kernel.debug(tier)) {
      only(run.forward(stopAt(kernel.probe("store", "id == 3000", null))));
      kernel.execute(run, "seen = -3");
      only(run.backward(stopAt(kernel.probe("store", "id == 1000", null))));
      kernel.execute(run, "seen = -1, out[5] = -5");
      run.goTo(Moment.START);
      assertThat(kernel.ints(0)[5]).isEqualTo(5);
      run.forward(stopAt());
    }
    assertThat(kernel.ints(0)[1000]).isEqualTo(-1);
    assertThat(kernel.ints(0)[5]).isEqualTo(-5);
    assertThat(kernel.ints(0)[3000]).isNotEqualTo(-3);
  }

  @ParameterizedTest
  @EnumSource
  void faultsThatAnEditDiscardsAreNotCounted(Tier tier) throws EvaluationException {
    String source =
        """
        kernel void k(global int *out) {
          int id = get_global_id(0), at = id % 10 == 0 ? -1 : id;
          out[at] = 0; // @store
        }
        """;
    Fixture kernel = new Fixture(source, 100, 10);
    try (Execution run = kernel.debug(tier)) {
      run.forward(new Search(_ -> true));
      only(
          run.backward(
              new Search(_ -> true).probes(List.of(kernel.probe("store", "id == 50", null)))));
      kernel.execute(run, "at = id");
      run.forward(new Search(_ -> true));
      assertThat(run.faults()).singleElement().extracting("count").isEqualTo(9L);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEditAfterLookingAheadLosesNoOutput(Tier tier) throws EvaluationException {
    Fixture kernel = new Fixture(RELAY, ITEMS, 8);
    try (Execution run = kernel.debug(tier)) {
      only(run.forward(stopAt(kernel.probe("store", "id == 2000", null)).silent()));
      kernel.execute(run, "seen = -1");
      run.forward(stopAt());
    }
    assertThat(kernel.printed).hasToString(PRINTED);
  }

  @ParameterizedTest
  @EnumSource
  void aConditionThatFaultsSaysSo(Tier tier) {
    Fixture kernel = new Fixture(RELAY, ITEMS, 8);
    try (Execution run = kernel.debug(tier)) {
      Event event =
          only(run.forward(stopAt(kernel.probe("pass", "out[id + 100] < -1 << 31", null))));
      assertThat(((Event.ConditionFailed) event).message()).contains("out[4000]");
      assertThat(run.workItem().id().x()).isEqualTo(3900);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aConditionMayCallAHelperThatWrites(Tier tier) throws EvaluationException {
    Fixture kernel = new Fixture(RELAY, ITEMS, 8);
    try (Execution run = kernel.debug(tier)) {
      only(run.forward(stopAt(kernel.probe("store", "mix(0, id) == 1234", null))));
      assertThat(kernel.value(run, "id")).isEqualTo(1234);
      assertThat(kernel.value(run, "out[3999] = 7")).isEqualTo(7);
      assertThat(kernel.ints(0)[3999]).isEqualTo(3999);
      assertThatThrownBy(() -> kernel.value(run, "shared[8]")).hasMessageContaining("32 bytes");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aConditionThatFaultsInALoopEndsThere(Tier tier) {
    String source =
        """
        long find(global int *p, int wanted) { long i = 0; while (p[i] != wanted) i++; return i; }
        kernel void k(global int *out) {
          out[0] = find(out, 0); // @store
        }
        """;
    Fixture kernel = new Fixture(source, 8, 4);
    try (Execution run = kernel.debug(tier)) {
      assertThat(only(run.forward(stopAt(kernel.probe("store", "find(out, -1) < 0", null)))))
          .isInstanceOf(Event.ConditionFailed.class);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSampledValueThatFaultsMarksItsWorkItem(Tier tier) {
    Fixture kernel = new Fixture(RELAY, 8, 8);
    Statement at = kernel.statement("store");
    String value =
        "*(id == 0 ? 0 : id == 1 ? out - 1 : (global int *)((global char *)out + (id == 2)))";
    List<Long> failed = new ArrayList<>();
    SampleSink sampler =
        new SampleSink() {
          @Override
          public boolean reaches(long x, long y, long z, int mark) {
            return true;
          }

          @Override
          public void visit(long x, long y, long z, long bits) {}

          @Override
          public void fault(long x, long y, long z) {
            failed.add(x);
          }
        };
    try (Execution run = kernel.debug(tier)) {
      run.sample(List.of(at), kernel.expression(value, at, false), sampler);
    }
    assertThat(failed).containsExactly(0L, 1L, 2L);
  }

  @Test
  void callingTheHelperThatIsStoppedLeavesItsVariablesAlone() throws EvaluationException {
    Fixture kernel = new Fixture(RELAY, 8, 8);
    try (Execution run = kernel.debug(Tier.AUTO)) {
      only(run.forward(stopAt(kernel.probe("mix", "b == 3", null))));
      kernel.execute(run, "mix(70, 80)");
      assertThat(kernel.value(run, "history[1]")).isEqualTo(3);
    }
  }

  @Test
  void settingAnUninitializedVariableToZeroInitializesIt() throws EvaluationException {
    String source =
        """
        kernel void k(global int *out) {
          int x;
          if (x > 0) out[0] = 1; // @use
        }
        """;
    Fixture kernel = new Fixture(source, 1, 1);
    Settings settings = new Settings(Set.of(CheckKind.UNINITIALIZED), Tier.AUTO);
    try (Execution run = new Execution(kernel.launch, settings, kernel)) {
      only(run.forward(stopAt(kernel.probe("use", null, null))));
      kernel.execute(run, "x = 0");
      assertThat(run.forward(stopAt())).isInstanceOf(Outcome.Exhausted.class);
    }
  }
}
