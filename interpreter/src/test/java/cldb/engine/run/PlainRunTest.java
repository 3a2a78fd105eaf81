package cldb.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.Argument;
import cldb.engine.CompileClock;
import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.Settings.Tier;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.FaultCount;
import cldb.engine.fault.Spots;
import cldb.engine.memory.Access;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.ResourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PlainRunTest {
  private static Settings on(Tier tier) {
    return new Settings(CheckKind.defaults(), tier).without(Spots.KINDS);
  }

  @ParameterizedTest
  @EnumSource
  void printsAndFaultsComeInTheOrderOfGroups(Tier tier) {
    String source =
        """
        kernel void k(global int *out) {
          int id = get_global_id(0);
          for (int i = 0; i < (20000 - id) / 500; i++) out[id] += i;
          if (id % 7 == 0) printf("%d,", id);
          out[id] += out[id >= 300 ? -id : id];
        }
        """;
    Fixture kernel = new Fixture(source, 20_000, 10);
    List<FaultCount> faults = kernel.run(tier);
    assertThat(kernel.printed)
        .hasToString(
            IntStream.range(0, 2858).mapToObj(n -> 7 * n + ",").collect(Collectors.joining()));
    assertThat(faults).hasSize(1);
    assertThat(faults.getFirst().count()).isEqualTo(19_700);
    assertThat(faults.getFirst().first().workItem().x()).isEqualTo(300);
  }

  @Test
  void vectorCodeForWorkItemsThatKeepApartIsNotUsedWhereTheyMeet() {
    String source =
        """
        kernel void k(global int *out) {
          int cell = get_global_id(0) / (get_global_size(0) / 64);
          out[cell] += 1;
        }
        """;
    Fixture kernel = new Fixture(source, 64, 16);
    NdRange crowded = new NdRange(new long[1], new long[] {256}, new long[] {16});
    Launch second = new Launch(kernel.launch.kernel(), crowded, kernel.launch.arguments(), 2);
    new PlainRun(kernel.launch, on(Tier.VECTOR), kernel).run();
    new PlainRun(second, on(Tier.VECTOR), kernel).run();
    assertThat(kernel.ints(0)).isEqualTo(IntStream.range(0, 64).map(was -> was + 1 + 4).toArray());
  }

  @Test
  void aTrialThatTurnsOutLongLeavesNoTrace() {
    String source =
        """
        kernel void k(global int *out) {
          printf("once");
          for (int i = 0; i < 3000000; i++) out[0]++;
        }
        """;
    Fixture kernel = new Fixture(source, 1, 1);
    kernel.run(Tier.AUTO);
    assertThat(kernel.ints(0)).containsExactly(3_000_000);
    assertThat(kernel.printed).hasToString("once");
  }

  @Test
  void onlyALaunchThatCompilesMovesTheCompileClock() {
    Fixture kernel = new Fixture("kernel void k(global int *a) { a[0] = 1; }", 1, 1);
    long before = CompileClock.nanoseconds();
    kernel.run(Tier.JVM);
    long compiled = CompileClock.nanoseconds();
    assertThat(compiled).isGreaterThan(before);
    kernel.run(Tier.JVM);
    assertThat(CompileClock.nanoseconds()).isEqualTo(compiled);
  }

  @ParameterizedTest
  @EnumSource
  void aForbiddenAccessIsReportedAndThenMade(Tier tier) {
    Fixture kernel =
        new Fixture(
            "kernel void k(global int *in, global int *out) { in[1] += 4; out[1] += 5; }", 2, 2);
    List<Argument> arguments =
        List.of(
            new Argument.Memory(kernel.buffers.get(0), Access.READ_ONLY),
            new Argument.Memory(kernel.buffers.get(1), Access.WRITE_ONLY));
    Launch launch = new Launch(kernel.launch.kernel(), kernel.launch.range(), arguments, 1);
    assertThat(new PlainRun(launch, on(tier), kernel).run())
        .extracting(fault -> fault.first().message())
        .containsExactly(
            "write to in[1] (bytes 4..7) is not allowed: argument 'in' is read-only",
            "read of out[1] (bytes 4..7) is not allowed: argument 'out' is write-only");
    assertThat(kernel.ints(0)).containsExactly(0, 9);
    assertThat(kernel.ints(1)).containsExactly(0, 11);

    assertThat(new PlainRun(launch, new Settings(Set.of(), tier), kernel).run()).isEmpty();
    assertThat(kernel.ints(0)).containsExactly(0, 17);
  }

  @ParameterizedTest
  @EnumSource
  void anEndlessLaunchCanBeCancelled(Tier tier) {
    Fixture kernel =
        new Fixture("kernel void k(global int *out) { for (;;) printf(\".\"); }", 8, 1);
    CompletableFuture<Void> printed = new CompletableFuture<>();
    PlainRun run = new PlainRun(kernel.launch, on(tier), _ -> printed.complete(null));
    printed.thenRunAsync(run::cancel, CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS));
    assertThat(run.run()).isEmpty();
    assertThat(printed).isDone();
  }

  @Test
  void whatALaterGroupPrintsBeforeItSpinsComesOut() {
    String source =
        """
        kernel void k(global int *out) {
          for (int i = 0; get_global_id(0) == 0 && i < 20000000; i++) out[0] += i;
          if (get_global_id(0) == 1) { printf("stuck"); for (;;); }
        }
        """;
    CompletableFuture<byte[]> printed = new CompletableFuture<>();
    PlainRun run = new PlainRun(new Fixture(source, 2, 1).launch, on(Tier.JVM), printed::complete);
    printed.thenRun(run::cancel);
    run.run();
    assertThat(printed.join()).asString().isEqualTo("stuck");
  }

  @Test
  void aTrialHoldsBackLittleText() {
    String source =
        "kernel void k(global int *out) { for (int i = 0; i < 1000; i++) printf(\"%4000d\","
            + " out[0]++); }";
    Fixture kernel = new Fixture(source, 1, 1);
    List<Integer> lengths = new ArrayList<>();
    new PlainRun(kernel.launch, on(Tier.AUTO), text -> lengths.add(text.length)).run();
    assertThat(lengths).hasSize(1000).containsOnly(4000);
    assertThat(kernel.ints(0)).containsExactly(1000);
  }

  @Test
  void theLastParameterThatIsAllowedWorksAndOneMoreIsRefused() {
    Fixture kernel = withParameters(1024);
    assertThat(kernel.run(Tier.AUTO)).isEmpty();
    assertThat(kernel.ints(1023)).containsExactly(7);
    assertThatThrownBy(() -> withParameters(1025).run(Tier.AUTO))
        .hasMessageContainingAll("parameter 'p1025' of kernel 'k'", "only the first 1024");
  }

  private static Fixture withParameters(int count) {
    String parameters =
        IntStream.rangeClosed(1, count)
            .mapToObj(n -> "global int *p" + n)
            .collect(Collectors.joining(","));
    return new Fixture(
        "kernel void k(%s) { int a[1] = {7}; *p%d = a[*p1]; }".formatted(parameters, count), 1, 1);
  }

  @Test
  void tooMuchPrivateMemoryIsRefusedByName() {
    String source =
        "kernel void greedy(global int *out) { int a[1 << 20]; a[out[0]] = 1; barrier(1); }";
    assertThatThrownBy(() -> new Fixture(source, 256, 256).run(Tier.AUTO))
        .isInstanceOf(ResourceException.class)
        .hasMessageContainingAll(
            "greedy",
            "1073741824 bytes of private memory, for 256 work-items",
            "variable 'a', with 4194304 bytes");
  }
}
