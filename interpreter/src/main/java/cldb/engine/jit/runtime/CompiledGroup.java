package cldb.engine.jit.runtime;

import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.HaltFlag;
import cldb.engine.exec.Monitor;
import cldb.engine.memory.MemoryBlock;
import cldb.engine.memory.NdRange;
import cldb.engine.schedule.Rounds;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Runs work-groups in compiled code. Generated methods use those of its members that {@link
 * GroupField} and {@link GroupMethod} name.
 *
 * <p>A group runs one region for all its work-items, row by row, and the rows {@link NextRegions}
 * on the next. While they agree, that is all the scheduling there is. Where they disagree, {@link
 * Rounds} says whose turn it is, and each runs its own next region.
 */
public final class CompiledGroup extends CompiledContext {
  static final Unsafe UNSAFE = Unsafe.getUnsafe();

  final long[] invariants;

  // The registers that live from one part of a split unit to another.
  final int[] sharedI32;
  final long[] sharedI64;
  final float[] sharedF32;
  final double[] sharedF64;

  // The values that all work-items bring across the last barrier, and across the next.
  final long[] kept;
  final long[] keptNext;

  /** The address of the values that each work-item brings across a barrier. */
  final long parkingBase;

  /** The place in the group of the running row's first work-item. */
  int rowStart;

  /** The running region, for code that several share. */
  int region;

  /** Where scalar code notes the ends of turns, unless all end alike. */
  private final int[] nextRegions;

  private final Method[] methods;

  private final MemoryBlock parking;
  private final long[] transfers;

  /** By region, where those wait who have it next. */
  final long[] positions;

  /** Whether all have {@link #region} next. */
  boolean isTogether;

  /** Absent once it has answered, or if the launch can have no vector code. */
  private VectorCode.@Nullable Source vectorSource;

  private @Nullable Batches batches;
  private long quickestGroup = Long.MAX_VALUE;

  public CompiledGroup(
      KernelCode code,
      VectorCode.@Nullable Source vectorSource,
      BoundLaunch launch,
      Monitor monitor) {
    super(code, launch, monitor);
    this.vectorSource = vectorSource;
    methods = code.methods();

    sharedI32 = new int[code.sharedCells()[Kind.I32.ordinal()]];
    sharedI64 = new long[code.sharedCells()[Kind.I64.ordinal()]];
    sharedF32 = new float[code.sharedCells()[Kind.F32.ordinal()]];
    sharedF64 = new double[code.sharedCells()[Kind.F64.ordinal()]];
    kept = new long[code.kept()];
    keptNext = new long[code.kept()];

    transfers = new long[code.transfers()];
    nextRegions = new int[code.regions().length > 1 ? launch.range().groupSize() : 0];
    parking = new MemoryBlock(code.parkingSize());
    parkingBase = parking.address();
    invariants = code.invariants().evaluate(this);
    positions = new long[code.regions().length];
    positions[NextRegions.FINISHED] = Rounds.FINISHED;
    for (int next = 1; next < positions.length; next++) {
      // Places are numbered along the code, with all calls inlined. A rank also tells its region.
      int place = code.regions()[next].barrier();
      Instruction.Barrier barrier = (Instruction.Barrier) code.places()[place].instruction();
      positions[next] =
          Rounds.position(barrier.meeting(), (long) place << NextRegions.HALF_BITS | next);
    }
    askForVectors(0, 0);
  }

  @Override
  public void run(long linearId) {
    if (vectorSource == null) {
      runRegions(linearId);
      return;
    }
    long start = System.nanoTime();
    runRegions(linearId);
    long nanos = System.nanoTime() - start;
    // New code is slow at first, so only the quickest group tells how long the others will take.
    quickestGroup = Math.min(quickestGroup, nanos);
    askForVectors(nanos, (double) quickestGroup * (launch.range().groupCount() - linearId - 1));
  }

  @Override
  protected long runSome(long first, long end) {
    long next = first;
    if (batches != null && launch.localSize() == 0 && !launch.kernel().function().hasBarrier()) {
      beginGroup(first);
      NdRange range = launch.range();
      long wholeInRow = range.globalSize(0) / range.localSize(0) - groupX;
      int count =
          (int) Math.min(Math.min(end - first, wholeInRow), NdRange.MAX_GROUP_SIZE / groupSize());
      next += count > 1 && rounds.isPlain() ? batches.runGroups(count) : 0;
      if (next > first && next == first + count) {
        return next;
      }
    }
    run(next);
    return next + 1;
  }

  private void askForVectors(long nanos, double nanosAhead) {
    VectorCode vectors = vectorSource == null ? null : vectorSource.after(nanos, nanosAhead);
    if (vectors != null) {
      vectorSource = null;
      localX = 0;
      localY = 0;
      localZ = 0;
      batches =
          vectors == VectorCode.NONE
              ? null
              : new Batches(this, vectors, privateBlocksBase, launch.kernel().privateSize());
    }
  }

  /** How often a work-item has run a region in vector code. */
  public long vectorized() {
    return batches == null ? 0 : batches.finished;
  }

  private void runRegions(long linearId) {
    beginGroup(linearId);
    if (batches != null) {
      batches.beginGroup();
    }
    hookFault = null;
    region = NextRegions.FIRST;
    isTogether = true;
    boolean goesOn;
    do {
      int vote = runInBatches();
      boolean areNoted = vote != NextRegions.REFUSED;
      if (!areNoted) {
        vote = rounds.isPlain() && isTogether ? runAll(code.regions()[region]) : runTurns();
      }
      System.arraycopy(keptNext, 0, kept, 0, kept.length);
      isTogether = rounds.turns() == groupSize() && NextRegions.isUnanimous(vote);
      region = NextRegions.winner(vote);
      goesOn =
          isTogether && !rounds.hasSpun() && !followsSpin(region)
              ? goOnTogether()
              : goOnApart(areNoted);
    } while (goesOn);
  }

  boolean followsSpin(int next) {
    return Rounds.isSpin(positions[next]);
  }

  /** Gives the round's vote, or refuses. Vector code tells of no hang and no broken barrier. */
  private int runInBatches() {
    if (batches == null) {
      return NextRegions.REFUSED;
    }
    if (isTogether) {
      return batches.run();
    }
    if (rounds.findsHang()
        || rounds.passesBarrier()
        || (sizeX | launch.range().schedule().subGroupSize()) % VectorFrame.LANES != 0) {
      batches.yieldToScalarCode();
      return NextRegions.REFUSED;
    }
    return batches.runApart();
  }

  private boolean goOnTogether() {
    if (isHalting()) {
      enterWorkItem(0);
      halting(code.regions()[region].barrier());
    }
    rounds.nextTogether();
    return region != NextRegions.FINISHED;
  }

  /**
   * @param areNoted whether the rounds have heard where the turns have ended
   */
  private boolean goOnApart(boolean areNoted) {
    for (int turn = 0; (isTogether || !areNoted) && turn < rounds.turns(); turn++) {
      int item = rounds.itemAt(turn);
      rounds.arrive(item, positions[isTogether ? region : nextRegions[item]]);
    }
    if (!rounds.next()) {
      return false;
    }
    int first = rounds.firstToGo();
    region = regionOf(first);
    isTogether = rounds.turns() == groupSize() && rounds.endOfStretch(0) == groupSize();
    if (rounds.passesBarrier() && !isTogether) {
      checkThatAllCame(first);
    }
    if (isHalting()) {
      enterWorkItem(first);
      halting(code.regions()[region].barrier());
    }
    return true;
  }

  /** The region that a work-item runs in a round in which they are not together. */
  int regionOf(int item) {
    return rounds.isActive(item)
        ? (int) rounds.rankLeftBy(item) & NextRegions.REGION_MASK
        : NextRegions.FINISHED;
  }

  private int runAll(KernelCode.Rows rows) {
    int vote = 0;
    Method quick = rows.quick();
    rowStart = 0;
    for (localZ = 0; localZ < sizeZ; localZ++) {
      for (localY = 0; localY < sizeY; localY++) {
        int row = quick == null ? NextRegions.REFUSED : quick.run(this, 0, sizeX);
        vote |= row != NextRegions.REFUSED ? row : rows.careful().run(this, 0, sizeX);
        rowStart += sizeX;
      }
    }
    return vote;
  }

  /** Runs a round in stretches of neighbours that lie in one row and have the same region next. */
  private int runTurns() {
    int vote = 0;
    for (int turn = 0, turns = rounds.turns(); turn < turns; ) {
      int first = rounds.itemAt(turn++);
      enterWorkItem(first);
      int from = localX;
      rowStart = first - from;
      region = isTogether ? region : regionOf(first);
      int end = first + 1;
      while (turn < turns
          && end < rowStart + sizeX
          && rounds.itemAt(turn) == end
          && (isTogether || regionOf(end) == region)) {
        turn++;
        end++;
      }
      KernelCode.Rows rows = code.regions()[region];
      if (rounds.hangs(first)) {
        standAt(rows.barrier());
        hangsInLockstep();
      }
      vote |= runRow(rows, from, end - rowStart);
    }
    return vote;
  }

  /** Runs the region for those of some neighbours that take part, and notes where they arrive. */
  int runStretch(int first, int count) {
    int vote = 0;
    for (int from = rounds.nextActive(first); from < first + count; ) {
      enterWorkItem(from);
      rowStart = from - localX;
      int end = from + 1;
      while (end < Math.min(first + count, rowStart + sizeX) && rounds.isActive(end)) {
        end++;
      }
      int row = runRow(code.regions()[region], localX, end - rowStart);
      for (int item = from; item < end && nextRegions.length > 0; item++) {
        rounds.arrive(
            item,
            positions[NextRegions.isUnanimous(row) ? NextRegions.winner(row) : nextRegions[item]]);
      }
      vote |= row;
      from = rounds.nextActive(end);
    }
    return vote;
  }

  /** Hears that all who take part have gone on together, as far as the start of a region. */
  void passBarriers(int count, int next) {
    for (int barrier = 0; barrier < count; barrier++) {
      if (isTogether) {
        rounds.nextTogether();
      } else {
        rounds.nextOnTheirOwn();
      }
    }
    region = next;
  }

  void standAtItem(int item) {
    enterWorkItem(item);
  }

  boolean keepsFootprint() {
    return footprint != null;
  }

  private int runRow(KernelCode.Rows rows, int from, int end) {
    Method quick = rows.quick();
    int vote = quick == null ? NextRegions.REFUSED : quick.run(this, from, end);
    return vote != NextRegions.REFUSED ? vote : rows.careful().run(this, from, end);
  }

  private void checkThatAllCame(int first) {
    int arrived = 0;
    int absent = -1;
    for (int item = 0; item < groupSize(); item++) {
      if (regionOf(item) == region) {
        arrived++;
      } else if (absent < 0) {
        absent = item;
      }
    }
    if (absent >= 0) {
      enterWorkItem(first);
      standAt(code.regions()[region].barrier());
      int elsewhere = code.regions()[regionOf(absent)].barrier();
      diverged(
          arrived, absent, elsewhere == CodePlace.NONE ? null : code.places()[elsewhere].span());
    }
  }

  void noteNextRegion(int x, int next) {
    nextRegions[rowStart + x] = next;
  }

  /** Goes from part to part, until one ends the unit with the complement of its result. */
  int runUnit(int unit) {
    int next = methods[code.units()[unit]].run(this, 0, 0);
    while (next >= 0) {
      next =
          methods[next >>> Method.ENTRY_BITS].run(this, next & ((1 << Method.ENTRY_BITS) - 1), 0);
    }
    return ~next;
  }

  void call(int unit, int from) {
    calls[unit] = from;
    runUnit(unit);
  }

  void send(int component, long bits) {
    transfers[component] = bits;
  }

  long receive(int component) {
    return transfers[component];
  }

  HaltFlag haltFlag() {
    return halt;
  }

  boolean isHalting() {
    return halt.isRaised();
  }

  void halting(int place) {
    standAt(place);
    monitor.halting();
  }

  @Override
  public void close() {
    super.close();
    parking.close();
    if (batches != null) {
      batches.close();
      batches = null;
    }
  }
}
