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
import java.util.Optional;

/**
 * Runs groups with the result of the plain order, on all cores where that changes nothing.
 *
 * <p>Groups that cannot affect each other are one {@link Wave}. Others run in waves, each a guess.
 * Waves grow while they come out right. One that does not is undone, and its groups and ever more
 * of those after it run in order.
 */
final class ParallelRun {
  /** The first wave has this part of the groups: what is lost if they all depend on each other. */
  private static final int FIRST_PART = 32;

  private static final int LEAST_GROUPS_PER_THREAD = 4;
  private static final int GROWTH = 8;

  /** Waves grow no further than this much of a journal, which then stays in memory. */
  private static final long JOURNAL_BYTES = 128 << 20;

  private final BoundLaunch launch;
  private final LaunchOutput output;
  private final boolean interprets;
  private final int cores;
  private final FaultTally faults = new FaultTally();
  private long lastJournalSize;

  ParallelRun(BoundLaunch launch, LaunchOutput output, boolean interprets) {
    this.interprets = interprets;
    this.launch = launch;
    this.output = output;

    this.cores = Cores.forLaunch(launch);
  }

  /** Runs the groups from {@code first} up to {@code end}, or until the halt flag goes up. */
  FaultTally run(long first, long end) {
    Sharing sharing = cores == 1 || end - first < 2 ? Sharing.NONE : Sharing.of(launch, List.of());
    if (sharing.isHarmless()) {
      runForGood(first, end, cores);
    } else {
      runInWaves(first, end, sharing);
    }
    return faults;
  }

  private void runInWaves(long first, long end, Sharing sharing) {
    Optional<CompiledKernel> compiled =
        compile(new Variant(List.of(), sharing.needsUndo(), sharing.trackedSlots()));
    long least = Math.max((long) cores * LEAST_GROUPS_PER_THREAD, (end - first) / FIRST_PART);
    long length = least;
    long reluctance = 0;
    for (long next = first; next < end && !launch.halt.isRaised(); ) {
      long from = next;
      next = from + Math.min(length, end - from);

      if (guess(from, next, sharing, compiled)) {
        length = (next - from) * Math.clamp(JOURNAL_BYTES / (lastJournalSize + 1), 1, GROWTH);
      } else if (!launch.halt.isRaised()) {
        reluctance = GROWTH * Math.max(least, reluctance);
        next += Math.min(reluctance, end - next);
        runForGood(from, next, 1);
        length = least;
      }
    }
  }

  /** Tells whether the wave counts. If not, it is as good as undone. */
  private boolean guess(long from, long to, Sharing sharing, Optional<CompiledKernel> compiled) {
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
        lastJournalSize = journal.latestSize();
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

  private void runForGood(long from, long to, int threads) {
    Wave run = new Wave(launch, from, to, Sharing.NONE, output, Stops.AT_HALT);
    run.run(compile(Variant.PLAIN), threads);
    count(run);
  }

  private void count(Wave run) {
    faults.addAll(run.faults());
    Wave.Halted halted = run.halted();
    if (halted != null && launch.halt.isRaised()) {
      output.notice(
          "%s: work-item %s was here when kernel '%s' was interrupted"
              .formatted(halted.span(), halted.workItem(), launch.launch().kernel().name()));
    }
  }

  private Optional<CompiledKernel> compile(Variant variant) {
    return interprets ? Optional.empty() : CompiledKernel.of(launch, variant, output);
  }
}
