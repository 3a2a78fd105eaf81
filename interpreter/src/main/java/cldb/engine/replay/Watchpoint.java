package cldb.engine.replay;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Register;
import cldb.engine.fault.WorkItemId;
import java.util.List;

/** A place whose reads or writes give events. */
public sealed interface Watchpoint {
  boolean reads();

  boolean writes();

  /**
   * Some bytes, also when they are reached through another argument or a sub-buffer.
   *
   * @param owner whose private memory, or whose group's local memory, is meant
   */
  record OnMemory(long pointer, long size, WorkItemId owner, boolean reads, boolean writes)
      implements Watchpoint {}

  /** Lanes of a variable of one work-item, in every call of its function. */
  record OnRegisters(
      Function function, List<Register> lanes, WorkItemId owner, boolean reads, boolean writes)
      implements Watchpoint {}
}
