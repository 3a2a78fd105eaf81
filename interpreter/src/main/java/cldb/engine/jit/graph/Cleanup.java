package cldb.engine.jit.graph;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes out what cannot run or is not needed, so that more of a kernel fits in one method: blocks
 * that nothing reaches, jumps to the very next block, and operations whose results reach no effect.
 */
public final class Cleanup {
  private Cleanup() {}

  public static void run(Unit unit) {
    unit.blocks.retainAll(
        new HashSet<>(Graphs.postorder(unit.blocks.getFirst(), block -> block.successors)));
    joinStraightRuns(unit);
    dropUnneeded(unit);
    unit.number();
  }

  private static void joinStraightRuns(Unit unit) {
    unit.number();
    int[] predecessors = new int[unit.blocks.size()];
    for (Block block : unit.blocks) {
      block.successors.forEach(successor -> predecessors[successor.index]++);
    }
    List<Block> kept = new ArrayList<>();
    for (Block block : unit.blocks) {
      Block previous = kept.isEmpty() ? null : kept.getLast();
      if (previous != null
          && predecessors[block.index] == 1
          && previous.exit().action() == Action.Simple.JUMP
          && previous.successors.getFirst() == block) {
        previous.ops.removeLast();
        previous.ops.addAll(block.ops);
        previous.successors = block.successors;
      } else {
        kept.add(block);
      }
    }
    unit.blocks = kept;
  }

  /** Going backward finds nearly all in one round; only loops need more. */
  private static void dropUnneeded(Unit unit) {
    BitSet needed = new BitSet();
    for (int known = -1; known != needed.cardinality(); ) {
      known = needed.cardinality();
      for (Block block : unit.blocks.reversed()) {
        for (Op op : block.ops.reversed()) {
          if (isNeeded(op, needed)) {
            for (Operand operand : op.operands()) {
              if (operand instanceof Register register) {
                needed.set(register.index());
              }
            }
          }
        }
      }
    }
    for (Block block : unit.blocks) {
      block.ops.removeIf(op -> !isNeeded(op, needed));
    }
  }

  private static boolean isNeeded(Op op, BitSet needed) {
    Register target = op.target();
    return target == null || needed.get(target.index()) || !op.isDroppable();
  }

  /** Has every loop look at the halt flag, on its way back to its start. */
  public static void addPolls(Unit unit) {
    Set<Block> finished = new HashSet<>();
    for (Block block : Graphs.postorder(unit.blocks.getFirst(), at -> at.successors)) {
      for (Block successor : block.successors) {
        if (!finished.contains(successor)) {
          // Before the comparison that a branch tests, so that the two stay one JVM instruction.
          boolean branches = block.exit().action() == Action.Simple.BRANCH;
          int at = Math.max(0, block.ops.size() - (branches ? 2 : 1));
          block.ops.add(at, Op.of(Action.Simple.POLL, null, Constant.of(successor.place)));
          break;
        }
      }
      finished.add(block);
    }
  }
}
