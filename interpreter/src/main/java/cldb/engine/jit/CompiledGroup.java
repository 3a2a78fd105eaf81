package cldb.engine.jit;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.exec.Atomics;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.Footprint;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Block;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Journal;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.RawMemory;
import cldb.frontend.source.Span;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Runs work-groups in compiled code, region after region. Generated methods read its fields and
 * call its package-private methods by name.
 */
final class CompiledGroup extends GroupRunner {
  static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private static final Geometry[] GEOMETRIES = Geometry.values();
  private static final AtomicOp[] ATOMIC_OPS = AtomicOp.values();

  final long[] invariants;
  final int[] sharedI32;
  final long[] sharedI64;
  final float[] sharedF32;
  final double[] sharedF64;
  final long[] kept;
  final long[] keptNext;
  final long parkingBase;

  /** The place in the group of the running row's first work-item. */
  int rowStart;

  private final Code code;
  private final Method[] methods;
  private final AtomicBoolean halt;
  private final Block scratch;
  private final long[] transfers;
  private final int[] nextRegions;

  /** By unit, the place of the call that is running it; the kernel's own have none. */
  private final int[] calls;

  private int place;
  private @Nullable CheckKind hookFault;

  CompiledGroup(Code code, BoundLaunch launch, Monitor monitor, boolean leavesFootprint) {
    super(launch, monitor);
    this.code = code;
    methods = code.methods();
    halt = launch.halt;
    sharedI32 = new int[code.sharedCells()[Kind.I32.ordinal()]];
    sharedI64 = new long[code.sharedCells()[Kind.I64.ordinal()]];
    sharedF32 = new float[code.sharedCells()[Kind.F32.ordinal()]];
    sharedF64 = new double[code.sharedCells()[Kind.F64.ordinal()]];
    kept = new long[code.kept()];
    keptNext = new long[code.kept()];
    footprint = leavesFootprint ? new Footprint(launch.launch().arguments().size()) : null;
    transfers = new long[code.transfers()];
    nextRegions = new int[code.regions().length > 1 ? launch.range().groupSize() : 0];
    calls = new int[code.units().length];
    Arrays.fill(calls, -1);
    // It begins with the bytes that faulty accesses go to.
    scratch = new Block(MemoryOps.LONGEST_ACCESS + code.parkingSize());
    parkingBase = scratch.address() + MemoryOps.LONGEST_ACCESS;
    invariants = code.invariants().evaluate(this);
  }

  @Override
  public void run(long linearId) {
    beginGroup(linearId);
    hookFault = null;
    int region = Regions.FINISHED;
    do {
      int vote = runAll(code.regions()[region]);
      System.arraycopy(keptNext, 0, kept, 0, kept.length);
      if (!RowLoop.isUnanimous(vote)) {
        runApart();
        return;
      }
      region = vote & RowLoop.REGION_MASK;
      if (isHalting()) {
        halting();
      }
    } while (region != Regions.FINISHED);
  }

  private int runAll(Code.Rows rows) {
    Method quick = rows.quick();
    int vote = 0;
    rowStart = 0;
    for (localZ = 0; localZ < sizeZ; localZ++) {
      for (localY = 0; localY < sizeY; localY++) {
        int row = quick == null ? RowLoop.REFUSED : quick.run(this, 0, sizeX);
        vote |= row != RowLoop.REFUSED ? row : rows.careful().run(this, 0, sizeX);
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
      while (first < size && nextRegions[first] == Regions.FINISHED) {
        first++;
      }
      if (first == size) {
        return;
      }
      checkThatAllCame(first);
      for (int item = first; item < size; item++) {
        if (nextRegions[item] != Regions.FINISHED) {
          enterWorkItem(item);
          rowStart = item - localX;
          Method row = code.regions()[nextRegions[item]].careful();
          nextRegions[item] = row.run(this, localX, localX + 1) & RowLoop.REGION_MASK;
        }
      }
      if (isHalting()) {
        halting();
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
      place = code.regions()[nextRegions[first]].barrier();
      int elsewhere = code.regions()[nextRegions[absent]].barrier();
      diverged(arrived, absent, elsewhere < 0 ? null : code.places()[elsewhere].span());
    }
  }

  void noteNextRegion(int x, int region) {
    nextRegions[rowStart + x] = region;
  }

  int runUnit(int unit) {
    int next = methods[code.units()[unit]].run(this, 0, 0);
    while (next >= 0) {
      next = methods[next >>> Part.ENTRY_BITS].run(this, next & ((1 << Part.ENTRY_BITS) - 1), 0);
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
    return halt.get();
  }

  void halting() {
    monitor.halting();
  }

  void standAt(int number) {
    place = number;
  }

  void waitAt(int number) {
    place = number;
    waitOnMemory();
  }

  void fence() {
    VarHandle.fullFence();
  }

  void guardFailed(int number) {
    place = number;
    Instruction.Guard guard = (Instruction.Guard) here().instruction();
    fault(guard.kind(), guard::message);
  }

  int hookHasFailed() {
    return hookFault == null ? 0 : 1;
  }

  void hook(int id, long bits) {
    CheckKind failure = hookFault;
    if (failure == null) {
      monitor.hook(this, id, bits);
    } else {
      hookFault = null;
      monitor.hookFailed(this, id, failure);
    }
  }

  @Override
  protected void raise(CheckKind kind, Supplier<Fault> fault) {
    if (here().hook() == Place.NO_HOOK) {
      super.raise(kind, fault);
    } else {
      failHook(kind);
    }
  }

  long query(int geometry, int dimension) {
    return query(GEOMETRIES[geometry], dimension);
  }

  long parameter(int lane) {
    return launch.parameter(lane);
  }

  long addressOf(long pointer) {
    return peek(pointer, 0);
  }

  /** For a pointer that is looked up as the code runs. The slow path journals its writes. */
  long limit(long pointer, long size, int alignment, int isWrite) {
    touchWhole(Pointers.id(pointer));
    boolean quick = (pointer & (alignment - 1)) == 0;
    return quick ? Math.max(0, room(pointer, isWrite != 0, true) - size + 1) : 0;
  }

  long rootLimit(long start, long size, boolean isWrite) {
    return Math.max(0, room(start, isWrite, false) - size + 1);
  }

  void touch(int id, boolean isWrite, long address, long size) {
    if (footprint != null) {
      footprint.add(id, isWrite, address, size);
    }
  }

  /** For a row that has passed its test, with the offsets of its first and last access. */
  void touchRow(int id, long first, long last, long size, int isWrite) {
    admit(id, Math.min(first, last), Math.abs(last - first) + size, isWrite != 0);
  }

  private void touchWhole(int id) {
    Allocation allocation = footprint == null ? null : memory.find(id);
    if (allocation != null && allocation.buffer() != null) {
      touch(id, false, allocation.origin(), allocation.size());
    }
  }

  @Override
  public List<Footprint.Range> peekFootprint() {
    List<Footprint.Range> ranges = new ArrayList<>(super.peekFootprint());
    for (int id : code.readWhole().stream().toArray()) {
      Buffer whole = bufferAt(Pointers.start(id));
      ranges.add(new Footprint.Range(whole.address(), whole.address() + whole.size(), false));
    }
    return ranges;
  }

  long pageStates(long start) {
    Journal journal = Objects.requireNonNull(memory.journal());
    return journal.pages(bufferAt(start)).states();
  }

  long offsetInRoot(long start) {
    return bufferAt(start).offsetInRoot();
  }

  private Buffer bufferAt(long pointer) {
    Allocation allocation = Objects.requireNonNull(allocation(pointer));
    return Objects.requireNonNull(allocation.buffer());
  }

  /** The slow path of every access. */
  long locate(long base, int number) {
    place = number;
    Place.Access access = Objects.requireNonNull(here().access());
    long pointer = Pointers.add(base, access.offset());
    long address;
    if (here().hook() != Place.NO_HOOK) {
      address = readForHook(pointer, access);
    } else if (access.isWrite()) {
      address = write(pointer, access.size(), access.alignment());
    } else {
      address = read(pointer, access.size(), access.alignment());
    }
    if (address != NO_ADDRESS) {
      return address;
    }
    clear(scratch.address(), access.size());
    return scratch.address();
  }

  /** No watchpoint sees it, and it may look at write-only memory. */
  private long readForHook(long pointer, Place.Access access) {
    touchWhole(Pointers.id(pointer));
    long address = peek(pointer, access.size());
    if (address == NO_ADDRESS) {
      failHook(Pointers.isNull(pointer) ? CheckKind.NULL_POINTER : CheckKind.OUT_OF_BOUNDS);
    } else if (pointer % access.alignment() != 0) {
      failHook(CheckKind.MISALIGNED);
    }
    return address;
  }

  /** The interpreter ends an expression at its first fault, so that is the one to tell. */
  private void failHook(CheckKind kind) {
    if (hookFault == null) {
      hookFault = kind;
    }
  }

  void copy(int number, long destination, long source) {
    place = number;
    Instruction.Copy copy = (Instruction.Copy) here().instruction();
    copy(destination, source, copy.size(), copy.alignment());
  }

  void clear(long address, long size) {
    RawMemory.fill(address, size, (byte) 0);
  }

  int atomicAdd(long address, int value) {
    return address % Integer.BYTES == 0
        ? RawMemory.getAndAddInt(address, value)
        : atomic(AtomicOp.ADD.ordinal(), address, value, value);
  }

  int atomic(int op, long address, int value, int expected) {
    return (int) Atomics.update(ATOMIC_OPS[op], Cell.I32, address, value, expected);
  }

  long atomic(int op, long address, long value, long expected) {
    return Atomics.update(ATOMIC_OPS[op], Cell.I64, address, value, expected);
  }

  private Place here() {
    return code.places()[place];
  }

  @Override
  public Span span() {
    return here().span();
  }

  @Override
  protected List<Fault.Caller> callers() {
    List<Fault.Caller> callers = new ArrayList<>();
    for (Place at = here(); at != null; at = callerOf(at)) {
      callers.add(new Fault.Caller(at.function(), at.span()));
    }
    return callers;
  }

  private @Nullable Place callerOf(Place at) {
    int call = calls[at.unit()];
    return at.caller() != null || call < 0 ? at.caller() : code.places()[call];
  }

  @Override
  public void close() {
    super.close();
    scratch.close();
  }
}
