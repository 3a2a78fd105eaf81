package cldb.engine.exec;

import cldb.engine.bytecode.Function;

/** Where a function's steps and registers lie. With no recursion, one frame is enough. */
public final class LinkedFunction {
  /** The caller of the outermost function. */
  static final int NO_CALLER = -1;

  final Function function;

  /** By register index. */
  final int[] slots;

  /** Holds the number of the step that made the call. */
  int callerSlot;

  int[] parameters = {};
  int entry;

  LinkedFunction(Function function) {
    this.function = function;
    this.slots = new int[function.registers().size()];
  }

  public Function function() {
    return function;
  }

  public int callerSlot() {
    return callerSlot;
  }

  /** Whether one of its slots belongs to a single register. Temporaries share the later ones. */
  public boolean isLasting(int slot) {
    return slot < callerSlot;
  }

  public int slot(int registerIndex) {
    return slots[registerIndex];
  }
}
