package cldb.engine.exec;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Site;
import cldb.engine.bytecode.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instruction as the interpreter runs it: operands are slots, and labels are step numbers. */
final class Step {
  enum Action {
    STATEMENT,
    MOVE,
    COMPUTE,
    SELECT,
    INVOKE,
    QUERY,
    POINTER_ADD,
    LOAD,
    STORE,
    COPY,
    CLEAR,
    ATOMIC,
    GUARD,
    FENCE,
    BARRIER,
    WAIT,
    CALL,
    JUMP,
    BRANCH,
    SWITCH,
    RETURN
  }

  private static final int[] NONE = {};

  final Action action;
  final Instruction instruction;
  final LinkedFunction function;
  final Site site;

  /** The latest that stands before this step in its function's code, or else the first. */
  @Nullable Statement statement;

  /** The first of the targets and the first three of the operands, at hand. */
  int target;

  int first;
  int second;
  int third;
  int[] targets = NONE;
  int[] operands = NONE;
  int[] destinations = NONE;

  /** How many meetings lie before it in its function, with those in the calls. */
  long meetingsBefore;

  boolean isJumpedTo;

  /** Whether a jump comes back to it. */
  boolean isLoopHead;

  Opcode opcode = Opcode.ADD_I32;
  Cell cell = Cell.I32;
  @Nullable Invoker invoker;

  /** For a switch: by key, the index of its destination. */
  @Nullable Map<Long, Integer> cases;

  Step(Action action, Instruction instruction, LinkedFunction function, Site site) {
    this.action = action;
    this.instruction = instruction;
    this.function = function;
    this.site = site;
  }
}
