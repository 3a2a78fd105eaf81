package cldb.engine.replay;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Register;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.SvmAllocation;
import java.util.List;
import java.util.Optional;

/** A place whose reads or writes give events. */
public sealed interface Watchpoint {
  boolean reads();

  boolean writes();

  /** Bytes of a root buffer, as far as a launch has them in an argument, SVM or a variable. */
  static Optional<Watchpoint> onBuffer(
      Launch launch, Buffer root, long offset, long size, boolean reads, boolean writes) {
    WorkItemId anyone = launch.range().workItem(0, 0);
    for (SvmAllocation svm : launch.svm()) {
      if (svm.buffer().isOfSameMemory(root)) {
        return Optional.of(new OnMemory(svm.address() + offset, size, anyone, reads, writes));
      }
    }
    Optional<Watchpoint> widest = Optional.empty();
    long most = 0;
    for (int i = 0; i < launch.arguments().size(); i++) {
      Buffer buffer =
          switch (launch.arguments().get(i)) {
            case Argument.Memory memory -> memory.buffer();
            case Argument.ImageMemory memory -> memory.image().pixels();
            case Argument.Value _,
                Argument.NullPointer _,
                Argument.LocalMemory _,
                Argument.SvmPointer _ ->
                null;
          };
      if (buffer != null && buffer.isOfSameMemory(root)) {
        long start = Math.max(0, offset - buffer.offsetInRoot());
        long end = Math.min(buffer.size(), offset + size - buffer.offsetInRoot());
        if (end - start > most) {
          most = end - start;
          widest =
              Optional.of(new OnMemory(launch.pointer(i) + start, most, anyone, reads, writes));
        }
      }
    }
    return widest.or(
        () ->
            launch
                .kernel()
                .program()
                .pointerTo(root)
                .map(start -> new OnMemory(start + offset, size, anyone, reads, writes)));
  }

  /**
   * Some bytes, also when they are reached through another argument or a sub-buffer.
   *
   * @param owner whose private memory, or whose group's local memory, is meant
   */
  record OnMemory(long pointer, long size, WorkItemId owner, boolean reads, boolean writes)
      implements Watchpoint {}

  /** Components of a variable of one work-item, in every call of its function. */
  record OnRegisters(
      Function function, List<Register> components, WorkItemId owner, boolean reads, boolean writes)
      implements Watchpoint {}
}
