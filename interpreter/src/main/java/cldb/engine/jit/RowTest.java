package cldb.engine.jit;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.graph.Graphs;
import cldb.engine.jit.graph.Input;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.graph.Unit;
import cldb.engine.jit.runtime.GroupMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tests accesses once for a whole row of work-items. Where an offset moves by a constant from each
 * work-item to the next, and passes its test at both ends of the row, it passes in between.
 *
 * <p>Arithmetic wraps, so a slope only holds modulo the width. Where an int is widened, the test
 * makes sure that the two ends are as far apart as the slope says, which rules a wrap out.
 */
final class RowTest {
  /** Keeps a row's span far from overflowing, and the depth of expressions within the stack. */
  private static final long MAX_SLOPE = 1L << 36;

  private static final int MAX_DEPTH = 32;

  /** A row's writes are journaled from end to end, which for wide strides would save too much. */
  private static final long MAX_JOURNALED_SLOPE = 256;

  private final Unit region;
  private final Map<Register, Op> assignments;
  private final Map<Operand, Optional<Long>> slopes = new HashMap<>();

  /** By the address that each gives. */
  private final Map<Operand, Op> hoisted = new LinkedHashMap<>();

  /**
   * The tracked addresses that no work-item skips, which go into the footprint once for the row. To
   * note others that way would show collisions that do not happen.
   */
  private final Set<Operand> touchedByAll = new HashSet<>();

  RowTest(Unit region) {
    this.region = region;
    this.assignments = region.onlyAssignments();
    for (Block block : region.blocks) {
      for (Op op : block.ops) {
        if (op.action() instanceof Action.Locate locate
            && op.target() != null
            && isLinear(locate, op.operands())) {
          hoisted.put(op.target(), op);
        } else if (op.action() instanceof Action.Touch
            && hoisted.containsKey(op.operands().getFirst())
            && isUnavoidable(block)) {
          touchedByAll.add(op.operands().getFirst());
        }
      }
    }
  }

  boolean isEmpty() {
    return hoisted.isEmpty();
  }

  private boolean isLinear(Action.Locate locate, List<Operand> operands) {
    Long slope = slope(operands.get(Action.Locate.OFFSET), 0);
    for (Operand index :
        operands.subList(operands.size() - locate.scales().size(), operands.size())) {
      if (slope(index, 0) == null) {
        return false;
      }
    }
    return slope != null
        && slope % locate.access().alignment() == 0
        && (!locate.journals() || Math.abs(slope) <= MAX_JOURNALED_SLOPE)
        && isFixed(operands.get(Action.Locate.LIMIT))
        && isFixed(operands.get(Action.Locate.BASE))
        && isComputable(operands.get(Action.Locate.TESTED), 0);
  }

  private boolean isFixed(Operand value) {
    return !(value instanceof Register register) || region.inputs.containsKey(register);
  }

  /** The tested value adds to the offset only bits that show a misaligned or a huge index. */
  private boolean isComputable(Operand value, int depth) {
    Op op = assignments.get(value);
    return slope(value, 0) != null
        || (op != null
            && op.isPure()
            && depth < MAX_DEPTH
            && op.operands().stream().allMatch(operand -> isComputable(operand, depth + 1)));
  }

  /** How much a value grows from one work-item to the next, if that is a constant. */
  private @Nullable Long slope(Operand value, int depth) {
    if (isFixed(value)) {
      return Input.isLocalX(region.inputs.get(value)) ? 1L : 0L;
    }
    Optional<Long> known = slopes.get(value);
    if (known == null) {
      Op op = assignments.get(value);
      Long slope = op == null || !op.isPure() || depth > MAX_DEPTH ? null : slopeOf(op, depth + 1);
      known = Optional.ofNullable(slope).filter(found -> Math.abs(found) <= MAX_SLOPE);
      slopes.put(value, known);
    }
    return known.orElse(null);
  }

  private @Nullable Long slopeOf(Op op, int depth) {
    List<Long> of = new ArrayList<>();
    for (Operand operand : op.operands()) {
      Long slope = slope(operand, depth);
      if (slope == null) {
        return null;
      }
      of.add(slope);
    }
    if (op.action() == Action.Simple.MOVE || of.stream().allMatch(slope -> slope == 0)) {
      return of.isEmpty() ? 0 : of.getFirst();
    }
    if (!(op.action() instanceof Action.Compute(Opcode opcode))) {
      return null;
    }
    return switch (opcode) {
      case ADD_I32, ADD_I64 -> of.get(0) + of.get(1);
      case SUB_I32, SUB_I64 -> of.get(0) - of.get(1);
      case I32_TO_I64, U32_TO_I64, I64_TO_I32 -> of.getFirst();
      case MUL_I32, MUL_I64 ->
          op.operands().get(0) instanceof Constant factor
              ? times(of.get(1), factor.bits())
              : op.operands().get(1) instanceof Constant factor
                  ? times(of.get(0), factor.bits())
                  : null;
      case SHL_I32, SHL_I64 ->
          op.operands().get(1) instanceof Constant(Kind _, long count) && count >= 0 && count < 31
              ? times(of.get(0), 1L << count)
              : null;
      default -> null;
    };
  }

  private static @Nullable Long times(long slope, long factor) {
    return Math.abs((double) slope * factor) > MAX_SLOPE ? null : slope * factor;
  }

  /** Goes to {@code failed} unless all work-items from first to last will pass. */
  void write(Emitter code, Operand first, Operand last, Block failed) {
    Map<Operand, Operand> atFirst = new HashMap<>();
    Map<Operand, Operand> atLast = new LinkedHashMap<>();
    for (Op op : hoisted.values()) {
      List<Operand> operands = op.operands();
      Operand limit = operands.get(Action.Locate.LIMIT);
      Operand tested = operands.get(Action.Locate.TESTED);
      require(code, Opcode.ULT_I64, at(code, tested, first, atFirst), limit, failed);
      require(code, Opcode.ULT_I64, at(code, tested, last, atLast), limit, failed);
    }
    Operand steps = code.widen(code.compute(Opcode.SUB_I32, last, first));
    for (Operand value : List.copyOf(atLast.keySet())) {
      Op op = Objects.requireNonNull(assignments.get(value));
      Long slope = slope(value, 0);
      boolean widens =
          op.action() instanceof Action.Compute(Opcode opcode)
              && (opcode == Opcode.I32_TO_I64 || opcode == Opcode.U32_TO_I64);
      if (widens && slope != null && slope != 0 && !isFixed(op.operands().getFirst())) {
        Operand expected = code.sum(at(code, value, first, atFirst), code.product(steps, slope));
        require(code, Opcode.EQ_I64, at(code, value, last, atLast), expected, failed);
      }
    }

    hoisted.forEach(
        (address, op) -> {
          Action.Locate locate = (Action.Locate) op.action();
          Operand offset = op.operands().get(Action.Locate.OFFSET);
          Constant slot = Constant.of(locate.allocation());
          Constant size = Constant.of(locate.access().size());
          if (locate.journals()) {
            Operand journaled =
                code.value(
                    new Action.Runtime(GroupMethod.JOURNAL_ROW, false),
                    Kind.I32,
                    slot,
                    at(code, offset, first, atFirst),
                    at(code, offset, last, atLast),
                    size);
            require(code, Opcode.EQ_I32, journaled, Constant.of(1), failed);
          }
          if (touchedByAll.contains(address)) {
            Operand start =
                code.sum(op.operands().get(Action.Locate.BASE), at(code, offset, first, atFirst));
            code.tell(
                GroupMethod.TOUCH_ROW,
                null,
                start,
                Constant.of(Objects.requireNonNull(slope(offset, 0)).longValue()),
                size,
                Constant.of(locate.access().isWrite() ? 1 : 0));
          }
        });
  }

  /** Whether every way through the region leads through a block. */
  private boolean isUnavoidable(Block block) {
    for (Block reached :
        Graphs.postorder(region.blocks.getFirst(), at -> at == block ? List.of() : at.successors)) {
      if (reached != block && reached.exit().action() == Action.Simple.RETURN) {
        return false;
      }
    }
    return true;
  }

  private static void require(
      Emitter code, Opcode test, Operand left, Operand right, Block failed) {
    Block passed = new Block();
    code.branch(code.compute(test, left, right), passed, failed);
    code.begin(passed);
  }

  /** Works a value out for the work-item at {@code x}. */
  private Operand at(Emitter code, Operand value, Operand x, Map<Operand, Operand> known) {
    if (isFixed(value)) {
      return Input.isLocalX(region.inputs.get(value)) ? x : value;
    }
    Operand result = known.get(value);
    if (result == null) {
      Op op = Objects.requireNonNull(assignments.get(value));
      List<Operand> operands = new ArrayList<>();
      op.operands().forEach(operand -> operands.add(at(code, operand, x, known)));
      result = code.value(op.action(), value.kind(), operands.toArray(new Operand[0]));
      known.put(value, result);
    }
    return result;
  }

  /** What becomes of an operation once the row has passed; nothing, if it is not needed then. */
  @Nullable Op afterwards(Op op) {
    if (op.action() instanceof Action.Touch && touchedByAll.contains(op.operands().getFirst())) {
      return null;
    }
    if (op.target() == null || !hoisted.containsKey(op.target())) {
      return op;
    }
    List<Operand> operands = op.operands();
    return Op.of(
        new Action.Compute(Opcode.ADD_I64),
        op.target(),
        operands.get(Action.Locate.BASE),
        operands.get(Action.Locate.OFFSET));
  }
}
