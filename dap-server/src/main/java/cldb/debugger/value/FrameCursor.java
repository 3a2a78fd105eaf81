package cldb.debugger.value;

import cldb.debugger.program.CodePoint;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Register;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import cldb.engine.replay.Frame;
import cldb.engine.replay.Moment;
import cldb.engine.replay.WorkItemView;
import cldb.frontend.tree.Variable;
import java.util.List;
import java.util.Optional;

/**
 * Finds one frame of one work-item again and again. The engine's own views die whenever the launch
 * moves, even if it comes back to the same moment.
 *
 * @param index 0 for the innermost frame
 */
public record FrameCursor(StoppedAccess access, WorkItemId workItem, int index) {
  /** The innermost frame of the work-item that is running. */
  public static FrameCursor current(StoppedAccess access) {
    return new FrameCursor(access, access.look(execution -> execution.workItem().id()), 0);
  }

  /** A moment just before its work-item's first step. */
  public Moment beginning() {
    return inWorkItem(WorkItemView::beginning);
  }

  <T> T inWorkItem(StoppedAccess.Look<WorkItemView, T> look) {
    return access.look(
        execution -> {
          WorkItemView current = execution.workItem();
          return look.at(
              current.id().equals(workItem) ? current : execution.peer(workItem).orElseThrow());
        });
  }

  <T> T inFrame(StoppedAccess.Look<Frame, T> look) {
    return inWorkItem(view -> look.at(view.frames().get(index)));
  }

  public CodePoint codePoint() {
    return inFrame(CodePoint::of);
  }

  /** Where each call stands, from the kernel's own to this one. */
  public List<CodePoint> fromTheKernelIn() {
    return inWorkItem(
        view ->
            view.frames().subList(index, view.frames().size()).reversed().stream()
                .map(frame -> new CodePoint(frame.function(), frame.statement()))
                .toList());
  }

  Optional<Allocation> allocation(long pointer) {
    return inWorkItem(view -> Optional.ofNullable(view.allocation(pointer)));
  }

  /** How far into its allocation a pointer points; 0 if it has none. */
  long offsetOf(long pointer) {
    return allocation(pointer).map(found -> found.offsetOf(pointer)).orElse(0L);
  }

  /** The bytes from a pointer to the end of its allocation; empty if it points outside. */
  Optional<Long> bytesFrom(long pointer) {
    return allocation(pointer)
        .filter(found -> found.contains(found.offsetOf(pointer), 0))
        .map(found -> found.size() - found.offsetOf(pointer));
  }

  ValueStorage storageOf(Variable variable) {
    return switch (access.program().program().locate(variable, codePoint().function())) {
      case Location.InRegisters(List<Register> components) ->
          new ValueStorage.InRegisters(components);
      case Location.InMemory(MemoryVariable memory) ->
          new ValueStorage.InMemory(Pointers.start(memory.id()));
    };
  }
}
