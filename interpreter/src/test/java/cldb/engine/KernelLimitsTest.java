package cldb.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.Settings.Tier;
import cldb.engine.bytecode.Instruction;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.ResourceException;
import cldb.engine.run.PlainRun;
import java.util.EnumSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Kernels that ask for more than there is. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KernelLimitsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int a[1L << 37]; a[*out] = 1;                    | 549755813888 bytes of private memory
          int a[1L << 37] = {[0 ... 99] = 1}; *out = a[1]; | 549755813888 bytes of private memory
          local int a[1L << 37]; a[*out] = 1;              | 549755813888 bytes of local memory
          constant int a[1L << 38] = {1}; *out = a[*out];  | test.cl:1:52: variable 'a' has no room
          """)
  void tooMuchMemoryIsRefusedWithEveryCheckOn(String body, String message) {
    Fixture kernel = new Fixture("kernel void greedy(global int *out) { " + body + " }", 1, 1);
    Settings settings = new Settings(EnumSet.allOf(CheckKind.class), Tier.AUTO);
    assertThatThrownBy(() -> new PlainRun(kernel.launch, settings, kernel).run())
        .isInstanceOf(ResourceException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aKernelThatWasRefusedIsRefusedAgain() {
    String source =
        """
        constant int huge[1L << 38] = {1};
        constant int *constant first = huge;
        kernel void k(global int *out) { *out = first != 0; }
        """;
    Fixture kernel = new Fixture(source, 1, 1);
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> kernel.run(Tier.AUTO)).hasMessageContaining("'huge' has no room");
    }
  }

  @Test
  void aSparseInitializerTakesNoSecondCopyOfItsArray() {
    String source = "kernel void k(global int *out) { int a[1 << 20] = {[0 ... 15] = 7}; }";
    assertThat(new Fixture(source, 1, 1).launch.kernel().function().code())
        .noneMatch(Instruction.Copy.class::isInstance);
  }

  @ParameterizedTest
  @EnumSource
  void endlessPrintingStreamsInOrderUntilItIsCancelled(Tier tier) {
    String source =
        "kernel void k(global int *out) { for (;;) printf(\"%04000d\", (int)get_global_id(0)); }";
    Fixture kernel = new Fixture(source, 64, 1);
    long moreThanIsHeldBack = 40L << 20;
    AtomicLong zeros = new AtomicLong();
    AtomicLong all = new AtomicLong();
    AtomicReference<PlainRun> run = new AtomicReference<>();
    LaunchOutput output =
        text -> {
          if (all.get() >= moreThanIsHeldBack) {
            run.get().cancel();
            return;
          }
          all.addAndGet(text.length);
          long count = 0;
          for (byte digit : text) {
            count += digit == '0' ? 1 : 0;
          }
          zeros.addAndGet(count);
        };
    run.set(new PlainRun(kernel.launch, new Settings(CheckKind.defaults(), tier), output));
    assertThat(run.get().run()).isEmpty();
    assertThat(zeros.get()).isEqualTo(all.get()).isGreaterThanOrEqualTo(moreThanIsHeldBack);
  }

  @ParameterizedTest
  @EnumSource
  void anEndlessLoopThatFaultsIsPointedOut(Tier tier) {
    String source =
        "kernel void k(global int *out) { for (size_t i = 0; i >= 0; i--) out[i] = 1; }";
    var notice = new CompletableFuture<String>();
    LaunchOutput output =
        new LaunchOutput() {
          @Override
          public void print(byte[] text) {}

          @Override
          public void notice(String message) {
            notice.complete(message);
          }
        };
    Settings settings = new Settings(CheckKind.defaults(), tier);
    PlainRun run = new PlainRun(new Fixture(source, 1, 1).launch, settings, output);
    var _ = notice.thenRun(run::cancel);
    run.run();
    assertThat(notice.join())
        .contains("test.cl:1", "(0,0,0) keeps faulting", "outside argument 'out'");
  }
}
