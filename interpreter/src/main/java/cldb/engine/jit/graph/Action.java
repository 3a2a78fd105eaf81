package cldb.engine.jit.graph;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operation;
import cldb.engine.jit.runtime.CodePlace;
import cldb.engine.jit.runtime.GroupMethod;
import java.util.List;

/** What an {@link Op} does with its operands. */
public sealed interface Action {
  /** Those that need no more than a name. */
  enum Simple implements Action {
    MOVE,
    SELECT,
    /** Looks at the halt flag. Operands: its place and, in a row, the work-item that is running. */
    POLL,
    /** Tells the group which work-item of the row is running. */
    SET_LOCAL_X,
    /** Gives 1 when the expression of the hook that is being tested has faulted. */
    HOOK_FAILED,
    JUMP,
    /** To the first successor unless the operand is zero. */
    BRANCH,
    /** Ends the method with an I32. */
    RETURN,
    /** Ends the work-item's turn; its next begins at the successor. */
    BARRIER
  }

  record Compute(Opcode opcode) implements Action {}

  record Invoke(Operation operation) implements Action {}

  /** Calls a method of the running group. */
  record Runtime(GroupMethod method, boolean isDroppable) implements Action {}

  /**
   * In a lifted method, calls a static one that is not lifted, named as in {@code Math.min(II)}.
   */
  record Primitive(String method) implements Action {}

  /** Operands: a checked address, and a constant displacement. */
  record Read(Cell cell) implements Action {}

  /** Operands: those of a read, and the value. */
  record Write(Cell cell) implements Action {}

  /**
   * Gives the address of an access: {@code base + offset} where {@code tested} is below {@code
   * limit}, unsigned, and the pages are journaled; else what the group's slow path makes of it.
   *
   * <p>Operands: those named below, the last two only if it journals; then the pointer, and one
   * index for each scale.
   *
   * @param allocation the id of the root, where that is a constant
   */
  record Locate(
      int place, CodePlace.Access access, int allocation, boolean journals, List<Long> scales)
      implements Action {
    public static final int TESTED = 0;
    public static final int LIMIT = 1;
    public static final int BASE = 2;
    public static final int OFFSET = 3;
    public static final int PAGE_STATES = 4;
    public static final int OFFSET_IN_ROOT = 5;
  }

  /** Adds the access at the operand's address to the group's footprint. */
  record Touch(CodePlace.Access access) implements Action {}

  /** Hands a value that is the same in all work-items to the next region. */
  record Keep(int slot) implements Action {}

  /** To the successor of the matching I32 key, or else to the last. */
  record Switch(List<Integer> keys) implements Action {}
}
