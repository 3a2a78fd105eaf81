package cldb.engine.jit.runtime;

import cldb.engine.bytecode.Kind;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.Monitor;
import cldb.engine.memory.MemoryBlock;
import jdk.internal.misc.Unsafe;

/**
 * Runs work-groups in compiled code. Generated methods read its fields and call its package-private
 * methods by name.
 *
 * <p>A group runs one region for all its work-items, row by row, and the rows {@link Vote} on the
 * next. While they agree, that is all the scheduling there is. Once they disagree, the kernel has a
 * divergent barrier, and each work-item runs its own next region alone.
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

  private final Method[] methods;

  private final MemoryBlock parking;
  private final long[] transfers;
  private final int[] nextRegions;

  public CompiledGroup(Code code, BoundLaunch launch, Monitor monitor) {
    super(code, launch, monitor);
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
  }

  @Override
  public void run(long linearId) {
    beginGroup(linearId);
    hookFault = null;
    region = Vote.FIRST;
    do {
      int vote = runAll(code.regions()[region]);
      System.arraycopy(keptNext, 0, kept, 0, kept.length);
      if (!Vote.isUnanimous(vote)) {
        runApart();
        return;
      }
      region = Vote.winner(vote);
      if (isHalting()) {
        enterWorkItem(0);
        halting(region == Vote.FINISHED ? CodePlace.NONE : code.regions()[region].barrier());
      }
    } while (region != Vote.FINISHED);
  }

  private int runAll(Code.Rows rows) {
    Method quick = rows.quick();
    int vote = 0;
    rowStart = 0;
    for (localZ = 0; localZ < sizeZ; localZ++) {
      for (localY = 0; localY < sizeY; localY++) {
        int row = quick == null ? Vote.REFUSED : quick.run(this, 0, sizeX);
        vote |= row != Vote.REFUSED ? row : rows.careful().run(this, 0, sizeX);
        rowStart += sizeX;
      }
    }
    return vote;
  }

  /** Once work-items have parted ways at a barrier, each runs its own next region. */
  private void runApart() {
    int size = groupSize();
    while (true) {
      int first = 0;
      while (first < size && nextRegions[first] == Vote.FINISHED) {
        first++;
      }
      if (first == size) {
        return;
      }
      checkThatAllCame(first);
      for (int item = first; item < size; item++) {
        if (nextRegions[item] != Vote.FINISHED) {
          enterWorkItem(item);
          rowStart = item - localX;
          region = nextRegions[item];
          Method row = code.regions()[region].careful();
          nextRegions[item] = Vote.winner(row.run(this, localX, localX + 1));
        }
      }
      if (isHalting()) {
        halting(code.regions()[region].barrier());
      }
    }
  }

  private void checkThatAllCame(int first) {
    int arrived = 0;
    int absent = -1;
    for (int item = 0; item < groupSize(); item++) {
      if (nextRegions[item] == nextRegions[first]) {
        arrived++;
      } else if (absent < 0) {
        absent = item;
      }
    }
    if (absent >= 0) {
      enterWorkItem(first);
      standAt(code.regions()[nextRegions[first]].barrier());
      int elsewhere = code.regions()[nextRegions[absent]].barrier();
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

  void send(int lane, long bits) {
    transfers[lane] = bits;
  }

  long receive(int lane) {
    return transfers[lane];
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
  }
}
