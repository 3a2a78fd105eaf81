package cldb.engine.exec;

import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Garbage;
import cldb.engine.memory.MemoryBlock;
import cldb.engine.schedule.Schedule;
import cldb.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/** Runs work-groups one after another on one thread, in local and private memory of its own. */
public abstract class GroupRunner extends GroupContext implements AutoCloseable {
  /**
   * HotSpot optimises a method that is called often far sooner than one long loop, and until then
   * all threads fight over the loop's profile counters.
   */
  private static final int BATCH = 32;

  final MemoryBlock localMemory;
  final MemoryBlock privateMemory;
  protected HaltFlag halt;

  protected GroupRunner(BoundLaunch launch, Monitor monitor) {
    super(launch, monitor);
    halt = launch.halt;
    localMemory = new MemoryBlock(launch.localSize());
    privateMemory = new MemoryBlock(launch.kernel().privateSize() * launch.privateBlocks());
    localBase = localMemory.address();
    privateBlocksBase = privateMemory.address();
  }

  /** Runs a whole group, unless the monitor throws {@link Halt}. */
  public abstract void run(long linearId);

  /** Runs the groups from {@code first} up to {@code end}. */
  public final void run(long first, long end) {
    for (long from = first; from < end; from += BATCH) {
      runBatch(from, Math.min(end, from + BATCH));
    }
  }

  private void runBatch(long first, long end) {
    for (long linearId = first; linearId < end; ) {
      linearId = runSome(linearId, end);
    }
  }

  /** Runs the first of these groups and perhaps more, and gives the one that is next. */
  protected long runSome(long first, long end) {
    run(first);
    return first + 1;
  }

  /** Has it heed the flag of a run on several threads, and keep its thread's footprint if any. */
  public final void runBeside(HaltFlag flag, @Nullable Footprint own) {
    halt = flag;
    footprint = own;
  }

  protected final void beginGroup(long linearId) {
    enterGroup(linearId);
    rounds.begin(linearId, groupSize());
    if (launch.localSize() != 0) {
      renewLocalMemory();
    }
  }

  private void renewLocalMemory() {
    Schedule schedule = launch.range().schedule();
    if (schedule.isShuffled()) {
      Garbage.fill(localMemory.segment(), schedule.chanceIn(~group));
    } else {
      localMemory.clear();
    }
  }

  /** For the running work-item, at the end of a turn of its loop. */
  protected final void hangsInLockstep() {
    fault(
        CheckKind.INACTIVE_LANE,
        () ->
            "this spin hangs in lockstep: lanes of its sub-group that have left the loop, such as"
                + " one that holds a lock, cannot go on before all have. Do their work inside the"
                + " loop; cldb lets them go on");
  }

  /**
   * Raises divergence for the running work-item, which is the first that waits at a barrier.
   *
   * @param absent the first work-item that is not at that barrier
   * @param elsewhere the barrier that it waits at instead, unless it has finished
   */
  protected final void diverged(int arrived, int absent, @Nullable Span elsewhere) {
    WorkItemId other = launch.range().workItem(group, absent);
    String reached =
        "only %d of %d work-items of the group reached this barrier; work-item %s "
            .formatted(arrived, groupSize(), other);
    if (elsewhere == null) {
      fault(CheckKind.BARRIER_DIVERGENCE, () -> reached + "finished without it");
    } else if (elsewhere.equals(span())) {
      fault(CheckKind.BARRIER_DIVERGENCE, () -> reached + "came to it by another call");
    } else {
      fault(
          CheckKind.BARRIER_DIVERGENCE,
          () -> reached + "waits at " + elsewhere,
          () -> new Fault.Related("the other barrier", elsewhere, other));
    }
  }

  @Override
  public void close() {
    localMemory.close();
    privateMemory.close();
  }
}
