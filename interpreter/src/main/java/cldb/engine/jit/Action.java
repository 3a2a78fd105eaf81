package cldb.engine.jit;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operation;
import java.util.List;

/** What an {@link Op} does with its operands. */
sealed interface Action {
  /** Those that need no more than a name. */
  enum Simple implements Action {
    MOVE,
    SELECT,
    /** Looks at the halt flag. */
    POLL,
    /** Tells the group which work-item of the row is running. */
    SET_LOCAL_X,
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

  /** Calls the method of {@link CompiledGroup} with this name and the operands' kinds. */
  record Runtime(String method, boolean isDroppable) implements Action {}

  /** Operands: a checked address, and a constant displacement. */
  record Read(Cell cell) implements Action {}

  /** Operands: those of a read, and the value. */
  record Write(Cell cell) implements Action {}

  /**
   * Gives the address of an access: {@code base + offset} where {@code tested} is below {@code
   * limit}, unsigned, and the pages are journaled; else what the group's slow path makes of it.
   *
   * <p>Operands: tested, limit, base, offset; if {@code lastByte} is not negative, the address of
   * the page states and the allocation's offset in its root; then the pointer and one index for
   * each scale.
   *
   * @param lastByte for a journaled write, how far it may reach into another page
   */
  record Locate(int place, int lastByte, List<Long> scales) implements Action {}

  /** To the successor of the matching I32 key, or else to the last. */
  record Switch(List<Integer> keys) implements Action {}
}
