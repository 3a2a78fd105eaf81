package cldb.engine.jit.runtime;

import cldb.engine.memory.RawMemory;
import cldb.engine.schedule.Rounds;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a group's regions in vector code, as far as that gets. A batch that it gives up is undone
 * and run by scalar code, which then raises the fault, calls the hook or does whatever else was
 * unusual. So all is as if the work-items had run one after another.
 */
final class Batches implements AutoCloseable {
  private static final int LANES = VectorFrame.LANES;

  /** A region whose batches all fail is tried once in so many work-items. */
  private static final int LONGEST_REST = 1 << 14;

  /** Fuel for about a millisecond, and for a tenth of a second; or for seconds of slow steps. */
  private static final int SMALL_TANK = 1 << 23;

  private static final int FULL_TANK = 1 << 29;

  /** If a small tank lasts for fewer, the batch that it leaves unfinished is too much of a loss. */
  private static final int FEW_ITEMS = 32 * LANES;

  /** Vector code pays if it runs this many batches for each that it gives up. */
  private static final int WORTH_A_FAILURE = 4;

  /** How many work-items have ended a region in vector code. */
  long finished;

  private final CompiledGroup group;
  private final VectorCode code;
  private final long frame = VectorFrame.borrow();

  /** By region, how many work-items scalar code gets before the next try, and after it fails. */
  private final int[] rests;

  private final int[] nextRests;
  private final WovenBlocks blocks;
  private final FrameRounds rounds;

  /** Whether the routines can take a group across its barriers by themselves. */
  private final boolean chains;

  private int barriersPassed;
  private long lastUnsaved;
  private int vote;
  private boolean runsLong;

  /** How many work-items of the next group have run already. */
  private int begun;

  /** The group must stand at its first work-item. */
  Batches(CompiledGroup group, VectorCode code, long privateBlocks, long privateSize) {
    blocks = new WovenBlocks(privateBlocks, privateSize);
    RawMemory.putLong(frame + VectorFrame.PRIVATE_BLOCKS, privateBlocks);
    this.group = group;
    this.code = code;
    rounds = new FrameRounds(group, code, frame);
    rests = new int[code.regions().length];
    nextRests = new int[code.regions().length];
    boolean canChain = rests.length > 1 && rests.length <= VectorFrame.MAX_CHAINED;
    for (VectorCode.Routine routine : code.regions()) {
      canChain &= routine == null || !routine.weaves();
    }
    chains = canChain;
    for (int region = 0; region < rests.length; region++) {
      offer(region);
    }
    long[] invariants = code.invariants().evaluate(group);
    for (int slot = 0; slot < invariants.length; slot++) {
      RawMemory.putLong(frame + VectorFrame.invariant(slot), invariants[slot]);
    }
  }

  /** Tells the other routines whether they may go on with that of a region. */
  private void offer(int region) {
    VectorCode.Routine routine = code.regions()[region];
    if (chains) {
      boolean isOpen =
          routine != null
              && region != NextRegions.FINISHED
              && !group.followsSpin(region)
              && rests[region] <= 0
              && routine.meetings().totals().isEmpty();
      long body = isOpen ? Objects.requireNonNull(routine).code().entry() + routine.prologue() : 0;
      RawMemory.putLong(frame + VectorFrame.body(region), body);
      RawMemory.putLong(
          frame + VectorFrame.body(VectorFrame.NO_BARRIERS + region),
          Rounds.isBarrier(group.positions[region]) ? 0 : body);
    }
  }

  void beginGroup() {
    blocks.forget();
  }

  /** Comes before scalar code runs any of the group's work-items. */
  void yieldToScalarCode() {
    blocks.unweave(0, group.groupSize());
  }

  private VectorCode.@Nullable Routine routineOf(int region) {
    VectorCode.Routine routine = code.regions()[region];
    return routine != null && routine.isTracked() && group.keepsFootprint() ? null : routine;
  }

  /**
   * For a kernel of one region: runs this group and its neighbours in one call, and gives how many
   * have ended. If that is not all, the next must then be run, since it may have begun.
   */
  int runGroups(int count) {
    VectorCode.Routine routine = routineOf(NextRegions.FIRST);
    if (routine == null
        || rests[NextRegions.FIRST] > 0
        || group.sizeX % LANES != 0
        || group.isHalting()) {
      return 0;
    }
    int done = call(routine, 0, count * group.groupSize());
    begun = done % group.groupSize();
    nextRests[NextRegions.FIRST] =
        Math.max(0, nextRests[NextRegions.FIRST] - done / WORTH_A_FAILURE);
    return done / group.groupSize();
  }

  /**
   * Runs the group's next region, and perhaps later ones, and gives the last vote. Or else refuses.
   */
  int run() {
    int region = group.region;
    VectorCode.Routine routine = routineOf(region);
    int items = group.groupSize();
    int first = begun;
    begun = 0;
    if (routine == null || rests[region] >= items) {
      rests[region] = Math.max(0, rests[region] - items);
      offer(region);
      yieldToScalarCode();
      return NextRegions.REFUSED;
    }

    rounds.showEveryone();
    vote = 0;
    run(routine, first, items);
    return vote;
  }

  /**
   * Runs a round in which each sub-group goes its own way, and gives its vote. No batch may lie
   * across rows or sub-groups.
   */
  int runApart() {
    Rounds turns = group.rounds();
    rounds.showActive();
    vote = 0;
    for (int item = turns.nextActive(0); item < group.groupSize(); ) {
      int region = group.regionOf(item);
      int first = item & -LANES;
      int end = (turns.endOfStretch(item) + LANES - 1) & -LANES;
      VectorCode.Routine routine = routineOf(region);
      group.region = region;
      if (routine != null && routine.meetings().isMasked()) {
        run(routine, first, end);
      } else {
        runInScalarCode(first, end - first);
      }
      item = turns.nextActive(end);
    }
    return vote;
  }

  private void runInScalarCode(int first, int count) {
    blocks.unweave(first, count);
    vote |= group.runStretch(first, count);
  }

  private void run(VectorCode.Routine called, int first, int end) {
    VectorCode.Routine routine = called;
    int region = group.region;
    int width = group.sizeX;
    rounds.prepareTotals(routine.meetings(), first, end);
    for (int item = first; item < end; ) {
      int wanted = width % LANES == 0 ? end - item : (width - item % width) & -LANES;
      if (wanted > 0 && rests[region] <= 0 && !group.isHalting()) {
        if (routine.weaves()) {
          blocks.weave(item, wanted, region == NextRegions.FIRST);
        }
        int done = call(routine, item, wanted);
        item += done;
        region = group.region;
        routine = Objects.requireNonNull(code.regions()[region]);
        int progress = barriersPassed * wanted + done;
        nextRests[region] = Math.max(0, nextRests[region] - progress / WORTH_A_FAILURE);
        if (done == wanted || prepareRetry(progress)) {
          continue;
        }
        rests[region] = nextRests[region];
        nextRests[region] =
            Math.min(LONGEST_REST, nextRests[region] + nextRests[region] / 2 + LANES);
      }
      int room = Math.min(end - item, width - item % width);
      int length = Math.min(room, Math.max(LANES, rests[region] & -LANES));
      runInScalarCode(item, length);
      rests[region] -= length;
      item += length;
    }
    offer(region);
  }

  /** Gives how many of the work-items have run the region at which the group then stands. */
  private int call(VectorCode.Routine called, int first, int count) {
    describe(first);
    rounds.showBoards();
    boolean mayChain =
        chains
            && !group.keepsFootprint()
            && !group.rounds().hasSpun()
            && (group.isTogether
                ? count == group.groupSize()
                : group.rounds().areOnTheirOwn(first, count));
    RawMemory.putInt(
        frame + VectorFrame.BODY_TABLE, group.isTogether ? 0 : VectorFrame.NO_BARRIERS);
    RawMemory.putInt(frame + VectorFrame.ITEMS_TO_CHAIN, mayChain ? count : 0);
    RawMemory.putInt(frame + VectorFrame.BARRIERS_PASSED, 0);
    RawMemory.putInt(frame + VectorFrame.ITEMS, count);
    RawMemory.putInt(frame + VectorFrame.ITEMS_LEFT, count);
    RawMemory.putInt(frame + VectorFrame.UNSAVED_SLOT, 0);
    RawMemory.putLong(frame + VectorFrame.FUEL, runsLong ? FULL_TANK : SMALL_TANK);
    RawMemory.putInt(frame + VectorFrame.RESERVE, 0);
    if (runsLong) {
      group
          .haltFlag()
          .watchOver(
              () -> called.code().run(frame),
              () -> RawMemory.putInt(frame + VectorFrame.RESERVE, Integer.MAX_VALUE));
    } else {
      called.code().runBriefly(frame);
    }
    UndoLog.undo(frame);
    barriersPassed = RawMemory.getInt(frame + VectorFrame.BARRIERS_PASSED);
    VectorCode.Routine routine = barriersPassed == 0 ? called : catchUp();
    int done = count - RawMemory.getInt(frame + VectorFrame.ITEMS_LEFT);
    if (done == 0) {
      return 0;
    }

    finished += group.rounds().activeAmong(first, first + done);
    for (int slot : routine.keeps()) {
      group.keptNext[slot] = RawMemory.getLong(frame + VectorFrame.keptNext(slot));
    }
    vote |= rounds.hearExits(routine.meetings(), first, done);
    return done;
  }

  /** Takes the group to where the routines have come, and gives the one that ran last. */
  private VectorCode.Routine catchUp() {
    finished += (long) barriersPassed * group.rounds().turns();
    for (int slot = 0; slot < group.kept.length; slot++) {
      group.kept[slot] = RawMemory.getLong(frame + VectorFrame.kept(slot));
      group.keptNext[slot] = group.kept[slot];
    }
    group.passBarriers(barriersPassed, RawMemory.getInt(frame + VectorFrame.REGION));
    return Objects.requireNonNull(code.regions()[group.region]);
  }

  private void describe(int first) {
    if (first == 0) {
      group.localX = 0;
      group.localY = 0;
      group.localZ = 0;
    } else {
      group.standAtItem(first);
    }
    long at = put(frame + VectorFrame.FIELDS, group.localX, group.localY, group.localZ);
    RawMemory.putLong(at, first - group.localX);
    at = put(at + Long.BYTES, group.sizeX, group.sizeY, group.sizeZ);
    at = put(at, group.groupX, group.groupY, group.groupZ);
    RawMemory.putLong(put(at, group.firstX, group.firstY, group.firstZ), group.parkingBase);
    for (int slot = 0; slot < group.kept.length; slot++) {
      RawMemory.putLong(frame + VectorFrame.kept(slot), group.kept[slot]);
      RawMemory.putLong(frame + VectorFrame.keptNext(slot), group.keptNext[slot]);
    }
  }

  private static long put(long at, long x, long y, long z) {
    RawMemory.putLong(at, x);
    RawMemory.putLong(at + Long.BYTES, y);
    RawMemory.putLong(at + 2 * Long.BYTES, z);
    return at + 3 * Long.BYTES;
  }

  /**
   * Tells whether a batch was only given up for want of fuel, or of a page, which it has the
   * journal save.
   */
  private boolean prepareRetry(int done) {
    int slot = RawMemory.getInt(frame + VectorFrame.UNSAVED_SLOT);
    if (slot == 0) {
      boolean ranDry = RawMemory.getLong(frame + VectorFrame.FUEL) < 0;
      boolean canGetFurther = done > 0 || !runsLong;
      runsLong |= ranDry && done < FEW_ITEMS;
      return ranDry && canGetFurther;
    }
    long before = lastUnsaved;
    lastUnsaved = RawMemory.getLong(frame + VectorFrame.UNSAVED_ADDRESS);
    return lastUnsaved != before
        && group.journalRow(
                slot, lastUnsaved - group.startOf(slot), lastUnsaved - group.startOf(slot), 1)
            != 0;
  }

  @Override
  public void close() {
    VectorFrame.giveBack(frame);
  }
}
