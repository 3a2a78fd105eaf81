package cldb.engine.jit.vector;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Op;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Guesses how many turns a loop takes, by following its constants through its blocks as if they
 * were straight code. A wrong guess costs only time, since each copy of a turn keeps its tests.
 */
final class Unrolling {
  /** A graph of this size is grown no further. */
  static final int MAX_NODES = 20_000;

  private static final int MAX_TURNS = 128;

  /** The operations of all turns together. It pays far more where arrays become registers. */
  private static final int MAX_SIZE = 700;

  private static final int MAX_SIZE_WITH_ARRAYS = 8000;

  private final Map<Operand, Long> known = new HashMap<>();

  private Unrolling() {}

  /** How often to copy the loop's code, with its last test; 0 to leave it a loop. */
  static int copies(UnitFlow flow, UnitFlow.Loop loop, UnitWalk walk, OpBuilder ops) {
    int size = 0;
    boolean hasArrays = false;
    for (Block block : loop.blocks) {
      for (Op op : block.ops) {
        size += OpBuilder.size(op);
        hasArrays |= ops.indexesPrivateMemory(op);
      }
    }
    Unrolling guess = new Unrolling();
    for (Register register : flow.liveAt(loop.head)) {
      Node value = walk.read(register);
      if (value.isConstant()) {
        guess.known.put(register, value.bits);
      }
    }
    return guess.follow(
        flow, loop, Math.min(MAX_TURNS, (hasArrays ? MAX_SIZE_WITH_ARRAYS : MAX_SIZE) / size));
  }

  private int follow(UnitFlow flow, UnitFlow.Loop loop, int mostTurns) {
    for (int turn = 0; turn <= mostTurns && !known.isEmpty(); turn++) {
      for (Block block : loop.blocks) {
        block.ops.forEach(this::follow);
        Long holds =
            block.exit().action() == Action.Simple.BRANCH
                ? valueOf(block.exit().operands().getFirst())
                : null;
        if (holds != null && !flow.isIn(loop, block.successors.get(holds != 0 ? 0 : 1))) {
          return turn + 1;
        }
      }
    }
    return 0;
  }

  private void follow(Op op) {
    Long first = op.operands().isEmpty() ? null : valueOf(op.operands().getFirst());
    Long last = op.operands().isEmpty() ? null : valueOf(op.operands().getLast());
    if (first != null && last != null && op.action() instanceof Action.Compute compute) {
      known.put(op.target(), compute.opcode().apply(first, last));
    } else if (first != null && op.action() == Action.Simple.MOVE) {
      known.put(op.target(), first);
    } else {
      known.remove(op.target());
    }
  }

  private @Nullable Long valueOf(Operand operand) {
    return operand instanceof Constant constant
        ? Long.valueOf(constant.bits())
        : known.get(operand);
  }
}
