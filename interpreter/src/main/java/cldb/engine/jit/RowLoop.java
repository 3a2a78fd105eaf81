package cldb.engine.jit;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Cleanup;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.graph.Input;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.graph.Unit;
import cldb.engine.jit.runtime.GroupMethod;
import cldb.engine.jit.runtime.Invariants;
import cldb.engine.jit.runtime.NextRegions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a region in a loop over the work-items of one row, from the method's first argument to its
 * second. It returns the row's {@link NextRegions}, and where a region can end in several ways it
 * also notes each work-item's own.
 *
 * <p>The work-item's id stays in a local, and goes to the group's field only where a slow path may
 * ask for it.
 */
final class RowLoop {
  /** These are rare, so they say which work-item is running only when they happen. */
  private static final Set<GroupMethod> RARE_CALLS =
      Set.of(GroupMethod.HOOK, GroupMethod.GUARD_FAILED);

  private final BarrierRegion region;
  private final @Nullable RowTest test;
  private final Emitter code;
  private final Register localX;
  private final Register vote;

  /** All work-items leave the same values, so those of the last will do. */
  private final Map<Integer, Op> keeps = new HashMap<>();

  private final Block next = new Block();
  private final Map<Block, Block> copies = new HashMap<>();

  RowLoop(BarrierRegion region, @Nullable RowTest test, Invariants invariants) {
    this.region = region;
    this.test = test;
    code = new Emitter(region.unit().sibling(), invariants);
    localX = code.variable(Kind.I32);
    vote = code.variable(Kind.I32);
  }

  Unit write() {
    Block head = new Block();
    Block start = new Block();
    Block done = new Block();
    Block refused = new Block();
    code.begin(new Block());
    Operand first = code.unit.input(new Input.Argument(0), Kind.I32);
    Operand end = code.unit.input(new Input.Argument(1), Kind.I32);
    if (test != null) {
      test.write(code, first, code.compute(Opcode.SUB_I32, end, Constant.of(1)), refused);
    }
    code.assign(localX, first);
    code.assign(vote, Constant.of(0));
    code.begin(head);
    code.branch(code.compute(Opcode.LT_I32, localX, end), start, done);
    code.begin(start);
    bindLocalX();
    boolean needsLocalX = false;
    for (Block block : region.unit().blocks) {
      needsLocalX |= copy(block);
    }
    if (needsLocalX) {
      start.ops.addFirst(Op.of(Action.Simple.SET_LOCAL_X, null, localX));
    }
    code.begin(next);
    code.assign(localX, code.compute(Opcode.ADD_I32, localX, Constant.of(1)));
    code.jump(head);
    code.begin(done);
    keeps.values().forEach(code::add);
    code.end(Op.of(Action.Simple.RETURN, null, vote));
    code.begin(refused);
    code.end(Op.of(Action.Simple.RETURN, null, Constant.of(NextRegions.REFUSED)));
    Cleanup.run(code.unit);
    return code.unit;
  }

  private void bindLocalX() {
    for (Map.Entry<Register, Input> input : new ArrayList<>(code.unit.inputs.entrySet())) {
      if (Input.isLocalX(input.getValue())) {
        code.unit.inputs.remove(input.getKey());
        code.add(Op.move(input.getKey(), localX));
      }
    }
  }

  private Block copyOf(Block block) {
    return copies.computeIfAbsent(block, _ -> new Block());
  }

  /** Tells whether the group must know which work-item is running. */
  private boolean copy(Block block) {
    code.begin(copyOf(block));
    boolean needsLocalX = false;
    for (Op original : block.ops.subList(0, block.ops.size() - 1)) {
      Op op = test == null ? original : test.afterwards(original);
      if (op == null) {
        continue;
      }
      if (op.action() instanceof Action.Keep keep) {
        keeps.put(keep.slot(), op);
        continue;
      }
      if (op.action() == Action.Simple.POLL) {
        code.add(Op.of(Action.Simple.POLL, null, op.operands().getFirst(), localX));
        continue;
      }
      if (op.action() instanceof Action.Runtime call && RARE_CALLS.contains(call.method())) {
        code.add(Op.of(Action.Simple.SET_LOCAL_X, null, localX));
      } else {
        needsLocalX |=
            op.action() instanceof Action.Runtime || op.action() instanceof Action.Locate;
      }
      code.add(op);
    }
    if (block.exit().action() != Action.Simple.RETURN) {
      code.end(block.exit(), block.successors.stream().map(this::copyOf).toArray(Block[]::new));
      return needsLocalX;
    }
    castVote(block.exit().operands().getFirst());
    code.jump(next);
    return needsLocalX;
  }

  private void castVote(Operand nextRegion) {
    Operand complement =
        code.compute(Opcode.XOR_I32, nextRegion, Constant.of(NextRegions.REGION_MASK));
    Operand high = code.compute(Opcode.SHL_I32, complement, Constant.of(NextRegions.HALF_BITS));
    Operand own = code.compute(Opcode.OR_I32, nextRegion, high);
    if (region.endsAlike()) {
      code.assign(vote, own);
    } else {
      code.assign(vote, code.compute(Opcode.OR_I32, vote, own));
      code.tell(GroupMethod.NOTE_NEXT_REGION, null, localX, nextRegion);
    }
  }

  /** Stands in the loop for a region that is too large to lie there, and is a unit of its own. */
  static BarrierRegion calling(int unitNumber, boolean endsAlike, Invariants invariants) {
    Emitter code = new Emitter(new Unit(), invariants);
    code.begin(new Block());
    Register result = code.stable(Kind.I32);
    code.tell(GroupMethod.RUN_UNIT, result, Constant.of(unitNumber));
    code.end(Op.of(Action.Simple.RETURN, null, result));
    return new BarrierRegion(code.unit, endsAlike);
  }
}
