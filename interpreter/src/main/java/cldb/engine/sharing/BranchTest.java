package cldb.engine.sharing;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The test of integers that a branch follows.
 *
 * @param lefts the left operand, then the registers from which it was just made by converting or by
 *     adding
 */
record BranchTest(Relation relation, boolean isUnsigned, List<Alias> lefts, List<Alias> rights) {
  /** How far such a step is looked for: the other operand may be worked out in between. */
  private static final int LOOK_BACK = 6;

  enum Relation {
    BELOW,
    AT_MOST,
    EQUAL,
    UNEQUAL
  }

  /** With its addend it gives the one before it in a side, unless something has wrapped. */
  record Alias(Operand operand, Operand addend) {
    Alias(Operand operand) {
      this(operand, Constant.of(0));
    }
  }

  /** What is left of both sides, where they are known. */
  record Sides(@Nullable Index left, @Nullable Index right) {}

  /** For the branch at a place. */
  static BranchTest at(List<Instruction> code, int place, Operand condition) {
    if (place > 0
        && code.get(place - 1) instanceof Instruction.Compute test
        && test.target().equals(condition)
        && !test.target().equals(test.left())
        && !test.target().equals(test.right())) {
      Relation relation = relationOf(test.opcode());
      if (relation != null) {
        return new BranchTest(
            relation,
            test.opcode().name().startsWith("U"),
            withOriginals(code, place - 1, test.left(), test.target()),
            withOriginals(code, place - 1, test.right(), test.target()));
      }
    }
    return new BranchTest(
        Relation.UNEQUAL, false, List.of(new Alias(condition)), List.of(new Alias(Constant.of(0))));
  }

  private static @Nullable Relation relationOf(Opcode opcode) {
    return switch (opcode) {
      case LT_I32, LT_I64, ULT_I32, ULT_I64 -> Relation.BELOW;
      case LE_I32, LE_I64, ULE_I32, ULE_I64 -> Relation.AT_MOST;
      case EQ_I32, EQ_I64 -> Relation.EQUAL;
      case NE_I32, NE_I64 -> Relation.UNEQUAL;
      default -> null;
    };
  }

  private static List<Alias> withOriginals(
      List<Instruction> code, int test, Operand operand, Register result) {
    List<Alias> chain = new ArrayList<>(List.of(new Alias(operand)));
    List<Operand> assigned = new ArrayList<>(List.of(result));
    for (int at = test - 1; at >= Math.max(0, test - LOOK_BACK); at--) {
      Instruction step = code.get(at);
      if (!(step instanceof Instruction.Compute || step instanceof Instruction.Query)) {
        break;
      }
      Register target = Instructions.targets(step).getFirst();
      assigned.add(target);
      if (target.equals(chain.getLast().operand)) {
        Alias original = step instanceof Instruction.Compute made ? originalOf(made) : null;
        if (original == null
            || assigned.contains(original.operand)
            || assigned.contains(original.addend)) {
          break;
        }
        chain.add(original);
      }
    }
    return chain;
  }

  private static @Nullable Alias originalOf(Instruction.Compute made) {
    return switch (made.opcode()) {
      case I32_TO_I64, U32_TO_I64, I64_TO_I32 -> new Alias(made.left());
      case ADD_I32, ADD_I64 -> new Alias(made.left(), made.right());
      default -> null;
    };
  }

  /** Absent if the test cannot come out that way. */
  @Nullable Sides given(boolean holds, @Nullable Index left, @Nullable Index right) {
    if (relation == Relation.EQUAL || relation == Relation.UNEQUAL) {
      return holds == (relation == Relation.EQUAL) ? equal(left, right) : unequal(left, right);
    }
    long gap = holds == (relation == Relation.BELOW) ? 1 : 0;
    if (holds) {
      return ordered(left, right, gap);
    }
    Sides swapped = ordered(right, left, gap);
    return swapped == null ? null : new Sides(/* left= */ swapped.right, /* right= */ swapped.left);
  }

  private @Nullable Sides ordered(@Nullable Index lower, @Nullable Index upper, long gap) {
    Index low = orAnyInt(lower);
    Index high = orAnyInt(upper);
    // A negative number is a huge unsigned one.
    if (low == null || high == null || (isUnsigned && high.min < 0)) {
      return new Sides(lower, upper);
    }
    long least = isUnsigned ? Math.max(0, low.min) : low.min;
    Index below =
        least + gap > high.max || least > low.max
            ? null
            : low.within(least, high.max - gap).below(high, gap);
    return below == null
        ? null
        : new Sides(
            lower == null && upper == null ? null : below,
            upper == null && lower == null ? null : high.within(least + gap, high.max));
  }

  private @Nullable Index orAnyInt(@Nullable Index index) {
    return index == null && lefts.getFirst().operand.kind() == Kind.I32
        ? IndexArithmetic.ANY_INT
        : index;
  }

  private static @Nullable Sides equal(@Nullable Index left, @Nullable Index right) {
    if (left == null || right == null) {
      return new Sides(left, right);
    }
    return left.max < right.min || right.max < left.min
        ? null
        : new Sides(left.within(right.min, right.max), right.within(left.min, left.max));
  }

  private static @Nullable Sides unequal(@Nullable Index left, @Nullable Index right) {
    if (left == null || right == null || right.min != right.max) {
      return new Sides(left, right);
    }
    long from = left.min + (left.min == right.min ? 1 : 0);
    long to = left.max - (left.max == right.min ? 1 : 0);
    return from > to ? null : new Sides(left.within(from, to), right);
  }
}
