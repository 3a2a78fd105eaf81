package cldb.engine.builtins;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Allocation;

/** Operations on pointers, for the bytecode of built-ins to call. */
public final class PointerOperations {
  private PointerOperations() {}

  /** 1 if the pointer belongs to the address space with this ordinal, else 0. */
  public static int pointsInto(WorkItemContext item, long pointer, int space) {
    Allocation allocation = item.allocation(pointer);
    return allocation != null && allocation.space().ordinal() == space ? 1 : 0;
  }
}
