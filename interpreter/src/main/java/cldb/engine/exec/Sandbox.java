package cldb.engine.exec;

import cldb.engine.bytecode.Components;
import cldb.engine.bytecode.Function;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.RawMemory;
import cldb.frontend.source.Span;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a debugger's expressions in the place of a stopped work-item, with its ids and its memory,
 * but with registers of their own. Writes can be undone.
 */
public final class Sandbox extends GroupContext {
  /** About a second: enough for any helper that a watch should call. */
  private static final long MAX_STEPS = 100_000_000;

  /** No struct or array that a user wants to see whole is larger. */
  private static final int MAX_VALUE_BYTES = 64 << 20;

  /** What remembering a write takes beside its bytes. */
  private static final int BYTES_PER_WRITE = 64;

  private final List<Write> writes = new ArrayList<>();
  private long writtenBytes;
  private @Nullable Code running;

  /**
   * A write, with the bytes that were there before.
   *
   * @param lasts false for one to a variable that ends with the expression
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Write(long pointer, long address, byte[] old, boolean lasts) {}

  /** The bytes that an expression has left at a place. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Change(long pointer, byte[] bytes) {}

  /** Ends an evaluation, with a message for the user. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Failure(String message) {
      super(message, null, false, false);
    }
  }

  /** An expression that is ready to run. */
  public final class Code {
    private final LinkedCode linked;
    private final Interpreter interpreter;
    private final WorkItem item;

    /** By id, the function that declares each variable of the expression and its helpers. */
    private final Map<Integer, Function> owners = new HashMap<>();

    private Code(Function function) {
      for (Function reached : function.reachable()) {
        memory.adopt(reached.memory());
        reached.memory().forEach(variable -> owners.put(variable.id(), reached));
      }
      linked = LinkedCode.of(function);
      interpreter = new Interpreter(Sandbox.this, linked);
      item = new WorkItem(linked.template.clone());
    }

    /**
     * Whether the present step's write outlasts the expression. A helper's variables have one
     * place, which a new call shares with a stopped one; the expression itself means the latter.
     */
    private boolean lasts(long pointer) {
      Function owner = owners.get(Pointers.id(pointer));
      return owner == null
          || (owner != linked.root.function && linked.function(item.pc) == linked.root);
    }

    public long parameter(int component) {
      return item.slots[linked.root.parameters[component]];
    }

    public void setParameter(int component, long bits) {
      item.slots[linked.root.parameters[component]] = bits;
    }

    /** Gives the bits of the results. */
    public long[] run() {
      running = this;
      item.start(linked);
      interpreter.run(item, MAX_STEPS);
      return switch (item.state) {
        case FINISHED -> interpreter.returned(item);
        case AT_BARRIER ->
            throw new Failure("an expression cannot wait at a barrier or for other lanes");
        case NEW, RUNNING ->
            throw new Failure("the expression did not end within " + MAX_STEPS + " steps");
      };
    }
  }

  /** The monitor hears only of printing. */
  public Sandbox(BoundLaunch launch, Monitor monitor) {
    super(launch, monitor);
  }

  public Code link(Function function) {
    return new Code(function);
  }

  /** Takes the place of one work-item of a group, and forgets earlier writes. */
  public void standIn(GroupContext host, int localIndex) {
    enterGroup(host.group);
    enterWorkItem(localIndex);
    localBase = host.localBase;
    privateBlocksBase = host.privateBlocksBase;
    writes.clear();
    writtenBytes = 0;
  }

  /**
   * A value as it would lie in memory, from the first components that a function returned. Those
   * after {@code count} are a check's.
   */
  public byte[] resultOf(Type type, long[] components, int count) {
    if (type instanceof StructType || type instanceof ArrayType) {
      return bytesAt(components[0], type.size());
    }
    return type instanceof VoidType
        ? new byte[0]
        : Components.toBytes(type, Arrays.copyOf(components, count));
  }

  /** Reads whatever lies inside an allocation, write-only or not. */
  public byte[] bytesAt(long pointer, long size) {
    requireSmall(size);
    return RawMemory.getBytes(inside(pointer, size, false), (int) size);
  }

  /** Whether {@link #bytesAt} would give these, which it finds out with no copy. */
  public boolean holds(long pointer, MemorySegment bytes) {
    long address = inside(pointer, bytes.byteSize(), false);
    return MemorySegment.ofAddress(address).reinterpret(bytes.byteSize()).mismatch(bytes) < 0;
  }

  /** Writes whatever lies inside an allocation, read-only or not. */
  public void setBytesAt(long pointer, byte[] bytes) {
    long address = addressForEdit(pointer, bytes.length);
    LaunchMemory.Entry entry = memory.entryAt(pointer);
    if (entry != null) {
      memory.beforeWrite(entry, address, bytes.length);
    }
    RawMemory.putBytes(address, bytes);
  }

  /** Fails unless the bytes lie inside an allocation that may be edited. */
  public long addressForEdit(long pointer, long size) {
    return inside(pointer, size, true);
  }

  private long inside(long pointer, long size, boolean isWrite) {
    long address = peek(pointer, size);
    if (address == NO_ADDRESS) {
      BadAccess access = new BadAccess(memory, pointer, size, isWrite);
      throw new Failure(access.explain(CheckKind.OUT_OF_BOUNDS, 1));
    }
    return address;
  }

  private static void requireSmall(long size) {
    if (size > MAX_VALUE_BYTES) {
      throw new Failure("an expression cannot handle more than " + MAX_VALUE_BYTES + " bytes");
    }
  }

  @Override
  public long write(long pointer, long size, int alignment) {
    long address = super.write(pointer, size, alignment);
    remember(pointer, address, size);
    return address;
  }

  private void remember(long pointer, long address, long size) {
    writtenBytes += size + BYTES_PER_WRITE;
    requireSmall(writtenBytes);
    boolean lasts = running == null || running.lasts(pointer);
    writes.add(new Write(pointer, address, RawMemory.getBytes(address, (int) size), lasts));
  }

  /** Must come before {@link #undoWrites}. */
  public List<Change> changes() {
    return writes.stream()
        .filter(Write::lasts)
        .map(
            write -> new Change(write.pointer, RawMemory.getBytes(write.address, write.old.length)))
        .toList();
  }

  public void undoWrites() {
    for (Write write : writes.reversed()) {
      RawMemory.putBytes(write.address, write.old);
    }
    writes.clear();
  }

  /** Any fault fails the expression, whether or not the launch checks for it. */
  @Override
  protected void raise(CheckKind kind, Supplier<Fault> fault) {
    // The user may look at what the kernel may only write.
    if (kind != CheckKind.READ_ONLY) {
      throw new Failure(fault.get().message());
    }
  }

  @Override
  public Span span() {
    Code code = Objects.requireNonNull(running);
    return code.linked.span(code.item.pc);
  }

  @Override
  protected List<Fault.Caller> callers() {
    return running == null ? List.of() : running.linked.callers(running.item);
  }
}
