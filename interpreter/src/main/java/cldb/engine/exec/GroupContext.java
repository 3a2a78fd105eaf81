package cldb.engine.exec;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Instrumentation;
import cldb.engine.bytecode.WaitingLoops;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Access;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Journal;
import cldb.engine.memory.NdRange;
import cldb.engine.schedule.Rounds;
import cldb.frontend.types.AddressSpace;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which work-item of which group is running, and its checked way to memory. The public fields are
 * for generated code.
 *
 * <p>An access finds its allocation by the pointer's id, and is checked for its bounds, its rights
 * and its alignment. Then come the watchpoints, the journal and the footprint, and only then does
 * the caller get an address.
 */
public abstract class GroupContext implements WorkItemContext {
  private static final int SCRATCH_COMPONENTS = 1024;

  protected final BoundLaunch launch;
  protected final LaunchMemory memory;
  protected final Monitor monitor;
  protected final Rounds rounds;

  protected long group;
  public long groupX;
  public long groupY;
  public long groupZ;

  /** The global id of the group's first work-item. */
  public long firstX;

  public long firstY;
  public long firstZ;
  public int sizeX;
  public int sizeY;
  public int sizeZ;
  public int localX;
  public int localY;
  public int localZ;
  protected long localBase;
  protected long privateBlocksBase;
  protected @Nullable Footprint footprint;
  private Instrumentation.@Nullable Shadow shadow;
  private final long privateStride;
  private long @Nullable [] scratch;
  private final Detour detour = new Detour();
  private final StallWatch waits = new StallWatch();
  private final StallWatch faults = new StallWatch();

  protected GroupContext(BoundLaunch launch, Monitor monitor) {
    this.launch = launch;
    this.memory = launch.memory();
    this.monitor = monitor;
    this.shadow = launch.shadow();
    this.rounds = new Rounds(launch.range().schedule(), launch.range().groupSize());
    this.privateStride = launch.privateBlocks() == 1 ? 0 : launch.kernel().privateSize();
  }

  /** The running function first, the kernel last. */
  protected abstract List<Fault.Caller> callers();

  protected final void enterGroup(long next) {
    NdRange range = launch.range();
    boolean follows =
        next == group + 1
            && sizeX != 0
            && groupX + 1 < range.groups(0)
            && !range.schedule().isShuffled();
    group = next;
    groupX = follows ? groupX + 1 : range.groupId(next, 0);
    firstX = groupX * range.localSize(0);
    sizeX = (int) Math.min(range.localSize(0), range.globalSize(0) - firstX);
    firstX += range.globalOffset(0);
    if (!follows) {
      groupY = range.groupId(next, 1);
      groupZ = range.groupId(next, 2);
      sizeY = range.localSize(next, 1);
      sizeZ = range.localSize(next, 2);
      firstY = groupY * range.localSize(1) + range.globalOffset(1);
      firstZ = groupZ * range.localSize(2) + range.globalOffset(2);
    }
  }

  protected final void enterWorkItem(int localIndex) {
    localX = localIndex % sizeX;
    localY = localIndex / sizeX % sizeY;
    localZ = localIndex / sizeX / sizeY;
  }

  public final int groupSize() {
    return sizeX * sizeY * sizeZ;
  }

  public final WorkItemId id() {
    return new WorkItemId(firstX + localX, firstY + localY, firstZ + localZ);
  }

  @Override
  public final int localLinearId() {
    return (localZ * sizeY + localY) * sizeX + localX;
  }

  @Override
  public final long groupLinearId() {
    return group;
  }

  @Override
  public final Rounds rounds() {
    return rounds;
  }

  @Override
  public final int privateBlock() {
    return launch.privateBlocks() == 1 ? 0 : localLinearId();
  }

  protected final long privateBase() {
    return privateStride == 0
        ? privateBlocksBase
        : privateBlocksBase + privateStride * localLinearId();
  }

  @Override
  public final long query(Geometry geometry, int dimension) {
    NdRange range = launch.range();
    boolean beyond = dimension < 0 || dimension > 2;
    return switch (geometry) {
      case WORK_DIM -> range.dimensions();
      case SUB_GROUP_SIZE -> range.schedule().subGroupSize();
      case LAUNCH -> launch.launch().number();
      case NTH -> launch.launch().nth();
      case GLOBAL_SIZE -> beyond ? 1 : range.globalSize(dimension);
      case GLOBAL_OFFSET -> beyond ? 0 : range.globalOffset(dimension);
      case GLOBAL_ID -> pick(dimension, firstX + localX, firstY + localY, firstZ + localZ);
      case LOCAL_SIZE -> beyond ? 1 : pick(dimension, sizeX, sizeY, sizeZ);
      case ENQUEUED_LOCAL_SIZE -> beyond ? 1 : range.localSize(dimension);
      case LOCAL_ID -> pick(dimension, localX, localY, localZ);
      case NUM_GROUPS -> beyond ? 1 : range.groups(dimension);
      case GROUP_ID -> pick(dimension, groupX, groupY, groupZ);
    };
  }

  private static long pick(int dimension, long x, long y, long z) {
    return dimension == 0 ? x : dimension == 1 ? y : dimension == 2 ? z : 0;
  }

  @Override
  public final @Nullable Allocation allocation(long pointer) {
    return memory.at(pointer);
  }

  /** Where an allocation begins, for this work-item. */
  public final long addressOf(Allocation allocation) {
    if (allocation.buffer() != null) {
      return allocation.origin();
    }
    return allocation.origin()
        + (allocation.space() == AddressSpace.LOCAL ? localBase : privateBase());
  }

  @Override
  public final long peek(long pointer, long size) {
    Allocation allocation = allocation(pointer);
    return allocation != null && allocation.contains(allocation.offsetOf(pointer), size)
        ? addressOf(allocation) + allocation.offsetOf(pointer)
        : NO_ADDRESS;
  }

  /**
   * How many bytes from a pointer on need no further check; none where an access must be seen.
   *
   * @param unjournaled whether the caller will not see to the journal
   */
  protected final long room(long pointer, boolean isWrite, boolean unjournaled) {
    LaunchMemory.Entry entry = memory.entryAt(pointer);
    long offset = entry == null ? 0 : entry.allocation.offsetOf(pointer);
    if (entry == null || offset < 0 || entry.watched) {
      return 0;
    }
    Allocation allocation = entry.allocation;
    boolean journaled = isWrite && allocation.buffer() != null && memory.journal() != null;
    return (journaled && unjournaled) || forbids(allocation, isWrite)
        ? 0
        : allocation.size() - offset;
  }

  private static boolean forbids(Allocation allocation, boolean isWrite) {
    return allocation.access() == (isWrite ? Access.READ_ONLY : Access.WRITE_ONLY);
  }

  @Override
  public final long read(long pointer, long size, int alignment) {
    return access(pointer, size, alignment, false);
  }

  @Override
  public long write(long pointer, long size, int alignment) {
    return access(pointer, size, alignment, true);
  }

  private long access(long pointer, long size, int alignment, boolean isWrite) {
    LaunchMemory.Entry entry = memory.entryAt(pointer);
    long offset = entry == null ? 0 : entry.allocation.offsetOf(pointer);
    if (entry == null || !entry.allocation.contains(offset, size)) {
      faultAt(memory.strayKind(pointer), pointer, size, alignment, isWrite);
      return NO_ADDRESS;
    }
    // The bytes exist, so the access goes ahead after its report, as it does on a device.
    if (forbids(entry.allocation, isWrite)) {
      faultAt(CheckKind.READ_ONLY, pointer, size, alignment, isWrite);
    }
    if ((offset & (alignment - 1)) != 0) {
      faultAt(CheckKind.MISALIGNED, pointer, size, alignment, isWrite);
    }
    return reach(entry, offset, size, isWrite);
  }

  private long reach(LaunchMemory.Entry entry, long offset, long size, boolean isWrite) {
    long address = addressOf(entry.allocation) + offset;
    if (entry.watched) {
      monitor.access(this, address, size, isWrite);
    }
    admit(entry, address, size, isWrite);
    return address;
  }

  /** What is left of an access that has been reported as outside. */
  private Overlap overlap(long pointer, long size, boolean isWrite) {
    LaunchMemory.Entry entry = memory.entryAt(pointer);
    long offset = entry == null ? 0 : entry.allocation.offsetOf(pointer);
    long start = Math.max(0, offset);
    long inside = entry == null ? 0 : Math.min(entry.allocation.size(), offset + size) - start;
    return entry == null || inside <= 0
        ? Overlap.NONE
        : new Overlap(reach(entry, start, inside, isWrite), start - offset, inside);
  }

  /** Checks a load or a store, and always gives an address. A store must then {@link #settle}. */
  protected final long locate(long pointer, long size, int alignment, boolean isWrite) {
    long address = isWrite ? write(pointer, size, alignment) : read(pointer, size, alignment);
    return address != NO_ADDRESS
        ? address
        : detour.begin(overlap(pointer, size, isWrite), size, isWrite);
  }

  /** Completes a store that lies partly outside its allocation. */
  public final void settle() {
    detour.finishWrite();
  }

  /** The address of so many zeros. */
  protected final long nowhere(long size) {
    return detour.begin(Overlap.NONE, size, false);
  }

  /** Whether each access through a pointer must go into the footprint. */
  protected final boolean isTracked(long pointer) {
    Allocation allocation = footprint == null ? null : allocation(pointer);
    Buffer buffer = allocation == null ? null : allocation.buffer();
    return footprint != null && buffer != null && footprint.tracks(buffer);
  }

  /** For bytes of a buffer that are known to be there. False if each write must be told alone. */
  protected final boolean journalInSlot(int slot, long offset, long size) {
    LaunchMemory.Entry entry = Objects.requireNonNull(memory.entryInSlot(slot));
    long address = entry.allocation.origin() + offset;
    Journal journal = memory.journal();
    if (journal != null && journal.spots(address, size)) {
      return false;
    }
    memory.beforeWrite(entry, address, size);
    return true;
  }

  private void admit(LaunchMemory.Entry entry, long address, long size, boolean isWrite) {
    if (isWrite) {
      memory.beforeWrite(entry, address, size);
    }
    if (footprint != null && entry.allocation.buffer() != null) {
      footprint.admit(address, size, isWrite);
    }
  }

  private void faultAt(CheckKind kind, long pointer, long size, int alignment, boolean isWrite) {
    fault(
        kind, () -> new BadAccess(memory, pointer, size, isWrite).explain(kind, alignment, span()));
  }

  protected final void copy(long destination, long source, long size, int alignment) {
    long from = read(source, size, alignment);
    Overlap read = from == NO_ADDRESS ? overlap(source, size, false) : Overlap.whole(from, size);
    long to = write(destination, size, alignment);
    (to == NO_ADDRESS ? overlap(destination, size, true) : Overlap.whole(to, size)).copyFrom(read);
  }

  protected final long atomic(AtomicOp op, Cell cell, long pointer, long value, long expected) {
    long address = locate(pointer, cell.size(), cell.size(), op != AtomicOp.LOAD);
    long old = Atomics.update(op, cell, address, value, expected);
    settle();
    return old;
  }

  @Override
  public final long[] scratch() {
    if (scratch == null) {
      scratch = new long[SCRATCH_COMPONENTS];
    }
    return scratch;
  }

  @Override
  public final void print(byte[] text) {
    monitor.print(text);
  }

  @Override
  public final void fault(CheckKind kind, Supplier<String> message) {
    raise(kind, () -> new Fault(kind, message.get(), id(), callers(), null));
  }

  @Override
  public final void fault(
      CheckKind kind, Supplier<String> message, Supplier<Fault.Related> related) {
    raise(kind, () -> new Fault(kind, message.get(), id(), callers(), related.get()));
  }

  protected void raise(CheckKind kind, Supplier<Fault> fault) {
    if (launch.checks(kind)) {
      monitor.fault(this, kind, fault);
      // Faults are reported when their launch ends, which this one may never do.
      if (faults.stalls(this)) {
        pointOut("keeps faulting here, and its loop may never end: " + fault.get().message());
      }
    }
  }

  /** Called on each turn of one of the {@link WaitingLoops}. */
  protected final void waitOnMemory() {
    if (waits.stalls(this)) {
      pointOut(
          "spins here, waiting for memory to change. Work-items run one after another, each as far"
              + " as its next barrier, so if it waits for a later one it waits for ever; OpenCL"
              + " does not promise that they run side by side.");
    }
  }

  private void pointOut(String doing) {
    monitor.notice(span().heading() + ": work-item " + id() + " " + doing);
  }

  @Override
  public final Instrumentation.Shadow shadow() {
    return Objects.requireNonNull(shadow);
  }

  /** Takes the place of the launch's shadow, before the first group runs. */
  public final void useShadow(Instrumentation.Shadow own) {
    shadow = own;
  }

  @Override
  public final void journal(Buffer buffer, long offset, long size) {
    Journal journal = memory.journal();
    if (journal != null) {
      journal.pages(buffer).beforeWrite(buffer.address() + offset, size);
    }
  }
}
