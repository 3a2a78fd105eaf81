package cldb.engine.checks;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instrumentation;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Allocation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** What the checks remember during one launch, and their answers to the debugger. */
record LaunchShadow(
    ShadowMemory memory,
    @Nullable RaceDetector races,
    @Nullable UninitializedBytes bytes,
    UnsetOrigins origins,
    Map<Function, ShadowRegisters> registers,
    Literals literals,
    Coverage values)
    implements Instrumentation.Shadow {
  static <T> T literal(WorkItemContext item, int number, Class<T> type) {
    return ((LaunchShadow) item.shadow()).literals.get(number, type);
  }

  static RaceDetector races(WorkItemContext item) {
    return Objects.requireNonNull(((LaunchShadow) item.shadow()).races);
  }

  static UninitializedBytes bytes(WorkItemContext item) {
    return Objects.requireNonNull(((LaunchShadow) item.shadow()).bytes);
  }

  static Coverage values(WorkItemContext item) {
    return ((LaunchShadow) item.shadow()).values;
  }

  static UnsetOrigins origins(WorkItemContext item) {
    return ((LaunchShadow) item.shadow()).origins;
  }

  @Override
  public @Nullable String uninitialized(
      Function function, Register register, IntToLongFunction frame) {
    List<Register> shadow = assigned(function, register);
    return shadow.isEmpty() ? null : describe((int) frame.applyAsLong(shadow.getFirst().index()));
  }

  @Override
  public @Nullable String uninitialized(WorkItemContext item, long pointer, long size) {
    Allocation allocation = item.allocation(pointer);
    if (bytes != null && allocation != null && allocation.buffer() != null) {
      return bytes.isUnwritten(item, allocation, pointer, size)
          ? bytes.buffers().owner(allocation)
          : null;
    }
    return bytes == null ? null : describe(bytes.originOf(item, pointer, size));
  }

  @Override
  public List<Register> assigned(Function function, Register register) {
    ShadowRegisters shadows = registers.get(function);
    return shadows != null && shadows.of(register) instanceof Register shadow
        ? List.of(shadow)
        : List.of();
  }

  @Override
  public void assigned(WorkItemContext item, long pointer, long size) {
    if (bytes != null) {
      bytes.mark(item, pointer, size, UnsetOrigins.INITIALIZED);
    }
  }

  @Override
  public void neverGoesBack() {
    memory.stopJournaling();
  }

  @Override
  public long traffic() {
    return memory.traffic();
  }

  @Override
  public boolean hasDoubts() {
    return (races != null && races.hasMetRival()) || (bytes != null && bytes.hasReadUnset());
  }

  @Override
  public void close() {
    memory.close();
  }

  private @Nullable String describe(int origin) {
    return origin == UnsetOrigins.INITIALIZED ? null : origins.get(origin).toString();
  }
}
