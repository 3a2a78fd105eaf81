package cldb.engine.exec;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.LaunchOutput;
import cldb.engine.Settings;
import cldb.engine.Settings.Tier;
import cldb.engine.bytecode.WaitingLoops;
import cldb.engine.fault.CheckKind;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Outcome;
import cldb.engine.replay.Search;
import cldb.engine.run.PlainRun;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WaitingLoopsTest {
  private static final String SPIN =
      """
      kernel void k(global int *flag) {
        if (get_global_id(0) == 1) atomic_xchg(flag, 1);
        while (atomic_add(flag, 0) == 0)
          ;
      }
      """;

  private final CompletableFuture<String> notice = new CompletableFuture<>();
  private final LaunchOutput output =
      new LaunchOutput() {
        @Override
        public void print(byte[] text) {}

        @Override
        public void notice(String message) {
          notice.complete(message);
        }
      };

  private static int waitingLoopsIn(String body) {
    String source =
        """
        bool try_lock(global int *p) { return atomic_cmpxchg(p, 0, 1) == 0; }
        int next(global int *p) { return ++p[1]; }
        kernel void k(global int *p) { int n = 0; %s p[2] = n; }
        """
            .formatted(body);
    return WaitingLoops.of(new Fixture(source, 1, 1).launch.kernel().function()).size();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (*(volatile global int *)p < get_num_groups(0));",
        "while (atomic_xchg(p, 1));",
        "while (!try_lock(p));",
        "local int go; do { if (!get_local_id(0)) go = atomic_or(p, 0); barrier(1); } while (!go);",
        "while (!atomic_or(p, 0)) n++;",
        "do n = atomic_load((global atomic_int *)p); while (n == 0);",
        "while (!atomic_compare_exchange_strong((global atomic_int *)p, &n, 1)) n = 0;"
      })
  void aSpinIsKnownHoweverItIsWritten(String loop) {
    assertThat(waitingLoopsIn(loop)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (p[n]) n++;",
        "while (!p[0] && n < 1000) n++;",
        "while (p[0]) p[0]--;",
        "while (next(p) < 9);",
        "do { p[0] = 0; barrier(2); if (!p[p[1]]) p[0] = p[p[1]] = 1; barrier(2); } while (p[0]);",
        "while (atomic_inc(p) < 1000) n += p[1];"
      })
  void aLoopThatGetsOnByItselfIsNoSpin(String loop) {
    assertThat(waitingLoopsIn(loop)).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"INTERPRETER", "JVM"})
  void spinningOnALaterWorkItemIsPointedOutUnderTheDebugger(Tier tier) {
    Settings settings = new Settings(CheckKind.defaults(), tier);
    try (Execution run = new Execution(new Fixture(SPIN, 2, 2).launch, settings, output)) {
      notice.thenRun(run::interrupt);
      assertThat(run.forward(new Search(_ -> true))).isInstanceOf(Outcome.Interrupted.class);
    }
    assertThat(notice.join()).contains("test.cl:3", "(0,0,0) spins");
  }

  @Test
  void spinningOnALaterWorkItemIsPointedOutInAPlainRun() {
    PlainRun run = new PlainRun(new Fixture(SPIN, 2, 2).launch, Settings.defaults(), output);
    notice.thenRun(run::cancel);
    run.run();
    assertThat(notice.join()).contains("test.cl:3", "(0,0,0) spins");
  }

  @ParameterizedTest
  @EnumSource(names = {"INTERPRETER", "JVM"})
  void aGroupThatSpinsAroundABarrierIsPointedOut(Tier tier) {
    String source =
        "kernel void k(global int *flag) { while (!atomic_or(flag, 0))"
            + " barrier(CLK_GLOBAL_MEM_FENCE); }";
    Settings settings = new Settings(CheckKind.defaults(), tier);
    PlainRun run = new PlainRun(new Fixture(source, 3, 3).launch, settings, output);
    notice.thenRun(run::cancel);
    run.run();
    assertThat(notice.join()).contains("test.cl:1", "spins");
  }
}
