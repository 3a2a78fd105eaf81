package cldb.engine.jit.runtime;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Instruction;
import cldb.engine.exec.Atomics;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.Footprint;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.memory.Allocation;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What compiled code calls when it cannot do something alone: an access that fails its quick test,
 * a fault, a hook. The code keeps no position, so each such call brings the number of its {@link
 * CodePlace}, from which a fault gets its span and its callers.
 */
public abstract class CompiledContext extends GroupRunner {

  private static final Geometry[] GEOMETRIES = Geometry.values();
  private static final AtomicOp[] ATOMIC_OPS = AtomicOp.values();

  final KernelCode code;

  /** By unit, the place of the call that is running it; the kernel's own have none. */
  final int[] calls;

  /** The first fault of the hook's expression that is being evaluated. */
  @Nullable CheckKind hookFault;

  private int place;

  CompiledContext(KernelCode code, BoundLaunch launch, Monitor monitor) {
    super(launch, monitor);
    this.code = code;

    calls = new int[code.units().length];
    Arrays.fill(calls, CodePlace.NONE);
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
    if (here().hook() == CodePlace.NO_HOOK) {
      super.raise(kind, fault);
    } else {
      failHook(kind);
    }
  }

  long query(int geometry, int dimension) {
    return query(GEOMETRIES[geometry], dimension);
  }

  public long parameter(int component) {
    return launch.parameter(component);
  }

  public long pointerTo(int slot) {
    return inSlot(slot).pointer();
  }

  public long startOf(int slot) {
    return addressOf(inSlot(slot));
  }

  long addressOf(long pointer) {
    return peek(pointer, 0);
  }

  /** For a pointer that is looked up as the code runs. The slow path journals its writes. */
  long limit(long pointer, long size, int alignment, int isWrite) {
    boolean quick = (pointer & (alignment - 1)) == 0 && !isTracked(pointer);
    return quick ? Math.max(0, room(pointer, isWrite != 0, true) - size + 1) : 0;
  }

  /** For the start of an allocation that is known when compiling. The code journals its writes. */
  public long rootLimit(int slot, long size, boolean isWrite) {
    return Math.max(0, room(inSlot(slot).pointer(), isWrite, false) - size + 1);
  }

  /** Adds to the footprint. */
  void touch(long address, long size, boolean isWrite) {
    if (footprint != null) {
      footprint.add(address, size, isWrite);
    }
  }

  /** For an access that each work-item of a row makes, {@code stride} bytes after the last. */
  void touchRow(long first, long stride, long size, int isWrite) {
    if (Math.abs(stride) <= size) {
      long reach = stride * (sizeX - 1);
      touch(first + Math.min(0, reach), Math.abs(reach) + size, isWrite != 0);
      return;
    }
    for (int x = 0; x < sizeX && footprint != null; x++) {
      footprint.add(first + x * stride, size, isWrite != 0);
    }
  }

  /**
   * For a row that has passed its test, with the offsets of its first and last write. Gives 0 if
   * the row must test each write after all.
   */
  int journalRow(int slot, long first, long last, long size) {
    return journalInSlot(slot, Math.min(first, last), Math.abs(last - first) + size) ? 1 : 0;
  }

  public long pageStates(int slot) {
    Journal journal = Objects.requireNonNull(memory.journal());
    return journal.pages(bufferIn(slot)).states();
  }

  public long offsetInRoot(int slot) {
    return bufferIn(slot).offsetInRoot();
  }

  private Buffer bufferIn(int slot) {
    return Objects.requireNonNull(inSlot(slot).buffer());
  }

  private Allocation inSlot(int slot) {
    return Objects.requireNonNull(memory.inSlot(slot));
  }

  /** The slow path of every access. */
  long locate(long base, int number) {
    place = number;
    CodePlace.Access access = Objects.requireNonNull(here().access());
    long pointer = Pointers.add(base, access.offset());
    if (here().hook() != CodePlace.NO_HOOK) {
      return readForHook(pointer, access);
    }
    Footprint own = footprint;
    boolean isAtomic = here().instruction() instanceof Instruction.Atomic;
    if (own != null && isAtomic && own.leavesToAtomics(peek(pointer, 0))) {
      footprint = null;
    }
    try {
      return locate(pointer, access.size(), access.alignment(), access.isWrite());
    } finally {
      footprint = own;
    }
  }

  /** No watchpoint sees it, and it may look at write-only memory. */
  private long readForHook(long pointer, CodePlace.Access access) {

    long address = peek(pointer, access.size());
    if (address == NO_ADDRESS) {
      failHook(memory.strayKind(pointer));
      return nowhere(access.size());
    }
    if (pointer % access.alignment() != 0) {
      failHook(CheckKind.MISALIGNED);
    }
    touch(address, access.size(), false);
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

  void clear(long address, long size, int fill) {
    RawMemory.fill(address, size, (byte) fill);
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

  private CodePlace here() {
    return code.places()[place];
  }

  @Override
  public Span span() {
    return place == CodePlace.NONE
        ? launch.kernel().function().sites().getFirst().span()
        : here().span();
  }

  @Override
  protected List<Fault.Caller> callers() {
    List<Fault.Caller> callers = new ArrayList<>();
    for (CodePlace at = here(); at != null; at = callerOf(at)) {
      callers.add(new Fault.Caller(at.function(), at.span()));
    }
    return callers;
  }

  private @Nullable CodePlace callerOf(CodePlace at) {
    int call = calls[at.unit()];
    return at.caller() != null || call == CodePlace.NONE ? at.caller() : code.places()[call];
  }
}
