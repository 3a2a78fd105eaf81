package cldb.engine.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.Settings;
import cldb.engine.Settings.Tier;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.FaultTally;
import cldb.engine.exec.Footprint;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Halt;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.jit.Variant;
import cldb.engine.memory.Journal;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Search;
import cldb.engine.run.PlainRun;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every way to run a launch gives the result of one interpreter that takes its groups in order. */
class OneResultTest {
  private static final int SEEDS = Integer.getInteger("seeds", 60);
  private static final Set<CheckKind> CHECKS = EnumSet.of(CheckKind.OUT_OF_BOUNDS);

  private static final class Listener implements Monitor {
    final FaultTally faults = new FaultTally();
    final StringBuilder printed = new StringBuilder();

    @Override
    public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
      faults.add(item, kind, fault);
    }

    @Override
    public void print(byte[] text) {
      printed.append(new String(text, UTF_8));
    }

    @Override
    public void notice(String message) {}
  }

  private record Result(List<Integer> bufferHashes, String printed, List<String> faults) {
    static Result of(RandomSharingKernel kernel, CharSequence printed, List<FaultCount> faults) {
      Result result =
          new Result(
              kernel.buffers().stream().map(Arrays::hashCode).toList(),
              printed.toString(),
              faults.stream().map(FaultCount::toString).toList());
      kernel.reset();
      return result;
    }
  }

  private static Result inOrder(RandomSharingKernel kernel) {
    Listener listener = new Listener();
    try (BoundLaunch launch = new BoundLaunch(kernel.launch, new Settings(CHECKS, Tier.JVM));
        GroupRunner runner = new InterpretedGroup(launch, listener)) {
      runner.run(0, launch.range().groupCount());
    }
    return Result.of(kernel, listener.printed, listener.faults.counts());
  }

  @Test
  void allCoresGiveThePlainOrdersResultWithAndWithoutTheDebugger() {
    for (int seed = 0; seed < SEEDS; seed++) {
      RandomSharingKernel kernel = new RandomSharingKernel(seed);
      Fixture output = kernel.fixture;
      Result expected = inOrder(kernel);
      for (Tier tier : Tier.values()) {
        var faults = new PlainRun(kernel.launch, new Settings(CHECKS, tier), output).run();
        assertThat(Result.of(kernel, output.printed, faults))
            .as("%s, seed %d:%n%s", tier, seed, kernel.source)
            .isEqualTo(expected);
      }
      List<Probe> probes =
          seed % 2 == 0 ? List.of() : List.of(output.probe("start", "i < 0", null));
      try (Execution debugged =
          new Execution(
              kernel.launch, new Settings(CHECKS, seed % 4 < 2 ? Tier.JVM : Tier.VECTOR), output)) {
        debugged.forward(new Search(_ -> true).probes(probes));
        assertThat(Result.of(kernel, output.printed, debugged.faults()))
            .as("debugged, seed %d:%n%s", seed, kernel.source)
            .isEqualTo(expected);
      }
    }
  }

  /** Threads seldom take the worst order, so here the odd groups all run before the even ones. */
  @ParameterizedTest
  @EnumSource(names = {"INTERPRETER", "JVM"})
  void anOrderThatChangesTheResultIsNeverAccepted(Tier tier) {
    List<String> verdicts = new ArrayList<>();
    for (int seed = 0; seed < 2 * SEEDS; seed++) {
      RandomSharingKernel kernel = new RandomSharingKernel(1000 + seed);
      Result expected = inOrder(kernel);
      try (BoundLaunch launch = new BoundLaunch(kernel.launch, new Settings(CHECKS, tier));
          Journal journal = new Journal()) {
        Sharing sharing = Sharing.of(launch, List.of());
        launch.memory().journalTo(sharing.needsUndo() ? journal : null);
        boolean accepted = runsOutOfOrder(launch, sharing, kernel.fixture);
        if (!accepted) {
          journal.undoTo(0);
        }
        verdicts.add(sharing.isHarmless() ? "proved" : accepted ? "apart" : "collided");
        Result result = accepted ? Result.of(kernel, "", List.of()) : inOrder(kernel);
        assertThat(result.bufferHashes)
            .as("%s, seed %d:%n%s", verdicts.getLast(), seed, kernel.source)
            .isEqualTo(expected.bufferHashes);
      }
    }
    assertThat(verdicts).contains("proved", "apart", "collided");
  }

  private static boolean runsOutOfOrder(BoundLaunch launch, Sharing sharing, Fixture output) {
    Variant variant = new Variant(List.of(), sharing.needsUndo(), sharing.trackedSlots());
    List<Footprint> footprints = List.of(sharing.footprint(2), sharing.footprint(2));
    for (int first = 1; first >= 0; first--) {
      try (GroupRunner runner =
          launch.tier() == Tier.JVM
              ? CompiledKernel.of(launch, variant, output)
                  .orElseThrow()
                  .runner(launch, new Listener())
              : new InterpretedGroup(launch, new Listener())) {
        runner.runBeside(launch.halt, footprints.get(first));
        for (long group = first; group < launch.range().groupCount(); group += 2) {
          runner.run(group);
        }
      } catch (Halt _) {
        return false;
      }
    }
    return !Footprint.collide(footprints);
  }

  /** An earlier launch has left a pointer in {@code held}: to {@code b}, or to the counter. */
  @ParameterizedTest
  @CsvSource({"1, true", "0, false"})
  void atomicsCommuteUnlessAStoredPointerLeadsToThem(int target, boolean isAccepted) {
    Fixture fixture =
        new Fixture(
            """
            kernel void k(global int *count, global int *b, global ulong *held) {
              atomic_add(count, *(global int *)held[0] + 1);
            }
            """,
            64,
            4);
    try (BoundLaunch launch = new BoundLaunch(fixture.launch, new Settings(CHECKS, Tier.JVM));
        Journal journal = new Journal()) {
      fixture.buffers.get(2).segment().set(ValueLayout.JAVA_LONG, 0, launch.parameter(target));
      launch.memory().journalTo(journal);
      assertThat(runsOutOfOrder(launch, Sharing.of(launch, List.of()), fixture))
          .isEqualTo(isAccepted);
    }
  }
}
