package cldb.engine.jit;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Wraps a region in a loop over the work-items of one row, from the method's first argument to its
 * second.
 *
 * <p>It returns a vote: the OR, over its work-items, of the next region's number in the low half
 * and of its complement in the high half. All agree when the halves have no bit in common. A region
 * that can end in several ways also notes each work-item's own.
 */
final class RowLoop {
  static final int VOTE_BITS = 16;
  static final int REGION_MASK = (1 << VOTE_BITS) - 1;

  private RowLoop() {}

  static boolean isUnanimous(int vote) {
    return (vote & vote >>> VOTE_BITS) == 0;
  }

  /** Whether all work-items end the same way, whatever they do. */
  static boolean hasOneExit(Unit region) {
    Set<Operand> exits = new HashSet<>();
    for (Block block : region.blocks) {
      if (block.exit().action() == Action.Simple.RETURN) {
        exits.add(block.exit().operands().getFirst());
      }
    }
    return exits.size() <= 1;
  }

  /** The unit of a region that is too large to lie inside the loop. */
  static Unit calling(int unitNumber, Invariants invariants) {
    Emitter code = new Emitter(new Unit(), invariants);
    code.begin(new Block());
    Register next = code.stable(Kind.I32);
    code.tell("runUnit", next, Constant.of(unitNumber));
    code.end(Op.of(Action.Simple.RETURN, null, next));
    return code.unit;
  }

  static Unit around(Unit region, boolean hasOneExit, Invariants invariants) {
    Emitter code = new Emitter(region.sibling(), invariants);
    Register x = code.variable(Kind.I32);
    Register vote = code.variable(Kind.I32);
    Block head = new Block();
    Block next = new Block();
    Block done = new Block();
    code.begin(new Block());
    code.assign(x, code.unit.input(new Input.Argument(0), Kind.I32));
    code.assign(vote, Constant.of(0));
    Operand end = code.unit.input(new Input.Argument(1), Kind.I32);
    code.begin(head);
    Block start = new Block();
    code.branch(code.compute(Opcode.LT_I32, x, end), start, done);
    code.begin(start);
    code.add(Op.of(Action.Simple.SET_LOCAL_X, null, x));
    for (Map.Entry<Register, Input> input : new ArrayList<>(code.unit.inputs.entrySet())) {
      if (input.getValue() instanceof Input.Field(String name)
          && name.equals(WorkItemQueries.LOCAL_X)) {
        code.unit.inputs.remove(input.getKey());
        code.add(Op.move(input.getKey(), x));
      }
    }
    for (Block block : region.blocks) {
      List<Op> ops = block.ops;
      Op exit = ops.removeLast();
      Block[] successors = block.successors.toArray(new Block[0]);
      code.begin(block);
      if (exit.action() == Action.Simple.RETURN) {
        castVote(code, vote, exit.operands().getFirst(), hasOneExit);
        code.jump(next);
      } else {
        code.end(exit, successors);
      }
    }
    code.begin(next);
    code.assign(x, code.compute(Opcode.ADD_I32, x, Constant.of(1)));
    code.jump(head);
    code.begin(done);
    code.end(Op.of(Action.Simple.RETURN, null, vote));
    code.unit.number();
    return code.unit;
  }

  private static void castVote(Emitter code, Register vote, Operand region, boolean hasOneExit) {
    Operand complement = code.compute(Opcode.XOR_I32, region, Constant.of(REGION_MASK));
    Operand own =
        code.compute(
            Opcode.OR_I32,
            region,
            code.compute(Opcode.SHL_I32, complement, Constant.of(VOTE_BITS)));
    if (hasOneExit) {
      code.assign(vote, own);
    } else {
      code.assign(vote, code.compute(Opcode.OR_I32, vote, own));
      code.tell("noteNextRegion", null, region);
    }
  }
}
