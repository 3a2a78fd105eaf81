package cldb.engine.run;

import cldb.engine.LaunchOutput;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.FaultTally;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.jit.Variant;
import cldb.engine.memory.Journal;
import cldb.engine.memory.ResourceException;
import cldb.engine.run.Wave.Result;
import cldb.engine.sharing.Sharing;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Runs groups with the result of the plain order, on all cores where that changes nothing.
 *
 * <p>Groups that cannot affect each other are one {@link Wave}. Others run in stretches, each in
 * order or as a guess, as the kernel's {@link Pace} says. A guess that comes out wrong is undone,
 * and its groups run in order.
 */
final class ParallelRun {
  /** Waves grow no further than this much of a journal, which then stays in memory. */
  private static final long JOURNAL_BYTES = 128 << 20;

  /** The stamps of a word that has been read and written take four times its size. */
  private static final long SHADOW_PER_BYTE = 4;

  private final BoundLaunch launch;
  private final LaunchOutput output;
  private final boolean interprets;
  private final int cores;
  private final FaultTally faults = new FaultTally();
  private Sharing sharing = Sharing.NONE;
  private long longestWave = Long.MAX_VALUE;

  ParallelRun(BoundLaunch launch, LaunchOutput output, boolean interprets) {
    this.interprets = interprets;
    this.launch = launch;
    this.output = output;

    this.cores = Cores.forLaunch(launch);
  }

  /** Runs the groups from {@code first} up to {@code end}, or until the halt flag goes up. */
  FaultTally run(long first, long end) {
    if (launch.checksInOrder()) {
      runChecked(first, end);
      return faults;
    }
    if (end - first > 1 && (cores > 1 || !interprets)) {
      sharing = Sharing.of(launch, List.of());
    }
    if (cores == 1 || sharing.isHarmless()) {
      runForGood(first, end, cores);
      return faults;
    }
    return run(first, end, Pace.of(launch, interprets));
  }

  FaultTally run(long first, long end, Pace pace) {
    int groupSize = launch.range().groupSize();
    sharing = Sharing.of(launch, List.of());
    for (long next = first; next < end && !launch.halt.isRaised(); ) {
      Pace.Stretch stretch = pace.next(end - next, groupSize, this::awaitsVectors);
      long from = next;
      next += stretch.isWave() ? Math.min(stretch.groups(), longestWave) : stretch.groups();
      double workItems = (double) (next - from) * groupSize;
      if (!stretch.isWave()) {
        pace.ran(false, workItems, runForGood(from, next, 1));
        continue;
      }
      Optional<CompiledKernel> compiled =
          compile(new Variant(List.of(), sharing.needsUndo(), sharing.trackedSlots()));
      long started = System.nanoTime();
      boolean counts = guess(from, next, compiled);
      long nanos = System.nanoTime() - started;
      if (counts) {
        pace.ran(true, workItems, nanos);
      } else if (!launch.halt.isRaised()) {
        pace.ran(false, workItems, runForGood(from, next, 1));
        pace.collided(workItems, nanos);
      }
    }
    return faults;
  }

  /**
   * Between groups that cannot affect each other, the checks have nothing to find. Then each thread
   * checks its own groups, with a shadow of its own.
   */
  private void runChecked(long first, long end) {
    sharing = Sharing.of(launch, List.of());
    boolean areApart =
        sharing.isHarmless()
            && !sharing.sumsIntoUnwritten()
            && !Objects.requireNonNull(launch.kernel().instrumentation()).comparesAtomics();
    int threads = launch.threadsWithRoomFor(SHADOW_PER_BYTE * sharing.outputBytes());
    Wave run = new Wave(launch, first, end, Sharing.NONE, output, Stops.AT_HALT);
    run.checkApart(sharing.inputs());
    run.run(compile(Variant.PLAIN), areApart ? Cores.atMost(threads) : 1);
    count(run);
  }

  /** Tells whether the wave counts. If not, it is as good as undone. */
  private boolean guess(long from, long to, Optional<CompiledKernel> compiled) {
    try (Journal journal = new Journal()) {
      launch.memory().journalTo(sharing.needsUndo() ? journal : null);
      Wave wave = new Wave(launch, from, to, sharing, output, Stops.AT_HALT);
      Result result;
      try {
        result = wave.run(compiled, cores);
      } catch (ResourceException _) {
        // In order it takes less room.
        result = Result.COLLIDED;
      }
      if (result == Result.FINISHED || (result == Result.STOPPED && launch.halt.isRaised())) {
        double room = Math.max(1, (double) JOURNAL_BYTES / (journal.latestSize() + 1));
        longestWave = (long) ((to - from) * room);
        wave.releasePrints();
        count(wave);
        return true;
      }
      journal.undoTo(0);
      return false;
    } finally {
      launch.memory().journalTo(null);
    }
  }

  /** Gives the time that it took, without compiling. */
  private long runForGood(long from, long to, int threads) {
    Optional<CompiledKernel> compiled = compile(Variant.PLAIN);
    long started = System.nanoTime();
    Wave run = new Wave(launch, from, to, Sharing.NONE, output, Stops.AT_HALT);
    run.run(compiled, threads);
    count(run);
    return System.nanoTime() - started;
  }

  private void count(Wave run) {
    faults.addAll(run.faults());
    Wave.Halted halted = run.halted();
    if (halted != null && launch.halt.isRaised()) {
      output.notice(
          "%s: work-item %s was here when kernel '%s' was interrupted"
              .formatted(
                  halted.span().heading(), halted.workItem(), launch.launch().kernel().name()));
    }
  }

  private boolean awaitsVectors() {
    return compile(Variant.PLAIN).filter(code -> code.awaitsVectors(launch)).isPresent();
  }

  private Optional<CompiledKernel> compile(Variant variant) {
    return interprets
        ? Optional.empty()
        : CompiledKernel.of(launch, variant, output).map(sharing::informing);
  }
}
