package cldb.engine.sharing;

import cldb.engine.builtins.math.Extremes;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operation;
import cldb.engine.memory.NdRange;
import cldb.engine.sharing.DigitSource.Reading;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What instructions make of an {@link Index}. A result that may have wrapped is unknown. */
final class IndexArithmetic {
  static final Index ANY_INT =
      Objects.requireNonNull(Index.between(Integer.MIN_VALUE, Integer.MAX_VALUE));

  private IndexArithmetic() {}

  static boolean isInteger(Kind kind) {
    return kind == Kind.I32 || kind == Kind.I64;
  }

  /** The highest value that a loop's counter is taken to reach. Its next step must prove it. */
  static long ceiling(Kind kind) {
    return kind == Kind.I32 ? Integer.MAX_VALUE - (1 << 24) : Index.LIMIT / 8;
  }

  /** The reading is that of the left operand. */
  static @Nullable Index compute(
      Opcode opcode, @Nullable Index left, @Nullable Index right, Reading reading) {
    if (!isInteger(opcode.result())) {
      return null;
    }
    Index result;
    if (right != null && right.isConstant()) {
      result =
          left != null && left.isConstant()
              ? Index.of(opcode.apply(left.base, right.base))
              : byConstant(opcode, left, right, reading);
    } else {
      result = ofVarying(opcode, left, right, reading);
    }
    boolean wraps =
        result != null
            && opcode.result() == Kind.I32
            && (result.min < Integer.MIN_VALUE || result.max > Integer.MAX_VALUE);
    return wraps ? null : result;
  }

  private static @Nullable Index byConstant(
      Opcode opcode, @Nullable Index left, Index right, Reading reading) {
    long constant = right.base;
    Index natural = left != null && left.min >= 0 ? left : null;
    long power = constant >= 0 && constant < Integer.SIZE ? 1L << constant : 0;
    return switch (opcode) {
      case MUL_I32, MUL_I64 -> left == null ? null : left.times(constant);
      case SHL_I32, SHL_I64 -> left == null || power == 0 ? null : left.times(power);
      case SHR_I32, SHR_I64, USHR_I32, USHR_I64 -> quotient(natural, power, reading);
      case DIV_I32, DIV_I64, UDIV_I32, UDIV_I64 -> quotient(natural, constant, reading);
      case REM_I32, REM_I64 -> remainder(natural, constant, reading);
      case UREM_I32, UREM_I64 ->
          natural == null ? Index.between(0, constant - 1) : remainder(natural, constant, reading);
      case AND_I32, AND_I64 ->
          masked(natural != null ? natural : raised(left, constant), constant, reading);
      default -> ofVarying(opcode, left, right, reading);
    };
  }

  private static @Nullable Index quotient(@Nullable Index natural, long divisor, Reading reading) {
    return natural == null || divisor <= 0 ? null : Quotients.quotient(natural, divisor, reading);
  }

  private static @Nullable Index remainder(@Nullable Index natural, long divisor, Reading reading) {
    return natural == null || divisor <= 0 ? null : Quotients.remainder(natural, divisor, reading);
  }

  /** A number that is not negative and has the same bits under a low mask, as for {@code x - 1}. */
  private static @Nullable Index raised(@Nullable Index number, long mask) {
    boolean isLow = mask > 0 && mask < Index.LIMIT && Long.bitCount(mask + 1) == 1;
    return number != null && isLow && number.isFixed()
        ? number.plus(Index.of(mask - number.min & ~mask))
        : null;
  }

  private static @Nullable Index masked(@Nullable Index natural, long mask, Reading reading) {
    if (natural != null && Long.bitCount(-mask) == 1) {
      Index upper = quotient(natural, -mask, reading);
      return upper == null ? null : upper.times(-mask);
    }
    return natural != null && Long.bitCount(mask + 1) == 1
        ? remainder(natural, mask + 1, reading)
        : Index.between(0, mask);
  }

  private static @Nullable Index ofVarying(
      Opcode opcode, @Nullable Index left, @Nullable Index right, Reading reading) {
    if (opcode == Opcode.ZERO_EXTEND_8 || opcode == Opcode.ZERO_EXTEND_16) {
      long last = opcode == Opcode.ZERO_EXTEND_8 ? 0xFF : 0xFFFF;
      return left != null && left.min >= 0 && left.max <= last ? left : Index.between(0, last);
    }
    if (left == null || right == null) {
      return null;
    }
    return switch (opcode) {
      case ADD_I32, ADD_I64 -> left.plus(right);
      case SUB_I32, SUB_I64 -> difference(left, right, reading);
      case NEG_I32, NEG_I64 -> left.times(-1);
      case MUL_I32, MUL_I64 -> left.isConstant() ? right.times(left.base) : null;
      case OR_I32, OR_I64 ->
          liesAbove(left, right) || liesAbove(right, left) ? left.plus(right) : null;
      case SIGN_EXTEND_16 ->
          left.min >= Short.MIN_VALUE && left.max <= Short.MAX_VALUE ? left : null;
      case I32_TO_I64, I64_TO_I32 -> left;
      case U32_TO_I64 -> left.min >= 0 ? left : null;
      default -> null;
    };
  }

  /** Knows {@code i - i / w * w} for a remainder. */
  private static @Nullable Index difference(Index left, Index right, Reading reading) {
    long divisor = right.step();
    if (left.min >= 0 && divisor > 1 && right.isNamed()) {
      Index upper = quotient(left, divisor, reading);
      if (upper != null && right.equals(upper.times(divisor))) {
        return remainder(left, divisor, reading);
      }
    }
    return left.plus(right.times(-1));
  }

  /** Whether all bits of one lie above all bits of the other. */
  private static boolean liesAbove(Index upper, Index lower) {
    return lower.min >= 0 && lower.max < Long.lowestOneBit(upper.step() | upper.base);
  }

  /** Follows {@code min} and {@code max}, of which {@code clamp} is made. */
  static @Nullable Index invoke(Operation operation, @Nullable Index left, @Nullable Index right) {
    Class<?> owner = operation.method().getDeclaringClass();
    String name = operation.method().getName();
    boolean isUnsigned = owner == Extremes.class;
    boolean isMin = name.equals(isUnsigned ? "umin" : "min");
    if ((owner != Math.class && !isUnsigned)
        || !(isMin || name.equals(isUnsigned ? "umax" : "max"))) {
      return null;
    }
    Index one = left == null && operation.result() == Kind.I32 ? ANY_INT : left;
    Index other = right == null && operation.result() == Kind.I32 ? ANY_INT : right;
    if (isUnsigned && (one == null || other == null || one.min < 0 || other.min < 0)) {
      Index bound = one != null && one.min >= 0 ? one : other;
      return isMin && bound != null && bound.min >= 0 ? Index.between(0, bound.max) : null;
    }
    return one == null || other == null ? null : extreme(one, other, isMin);
  }

  private static @Nullable Index extreme(Index one, Index other, boolean isMin) {
    if (one.max <= other.min || other.max <= one.min) {
      return (one.max <= other.min) == isMin ? one : other;
    }
    if (!isMin) {
      return Index.between(Math.max(one.min, other.min), Math.max(one.max, other.max));
    }
    return one.isConstant() ? capped(other, one) : capped(one, other);
  }

  /** The end of a share, {@code min(begin + size, n)}, keeps the terms of its beginning. */
  private static @Nullable Index capped(Index number, Index cap) {
    long least = Math.min(number.min, cap.min);
    long most = Math.min(number.max, cap.max);
    Index lessened =
        number.isFixed() && cap.isConstant()
            ? number.plus(Index.between(cap.base - number.max, 0))
            : null;
    return lessened == null ? Index.between(least, most) : lessened.within(least, most);
  }

  static @Nullable Index query(NdRange range, Geometry geometry, @Nullable Index dimension) {
    if (dimension == null || !dimension.isConstant() || dimension.base < 0 || dimension.base > 2) {
      return null;
    }
    int d = (int) dimension.base;
    long items = range.localSize(d);
    Digit position = Digit.whole(DigitSource.position(d, range.globalSize(d) - 1));
    return switch (geometry) {
      case SUB_GROUP_SIZE -> Index.of(range.schedule().subGroupSize());
      case WORK_DIM -> Index.of(range.dimensions());
      case GLOBAL_SIZE -> Index.of(range.globalSize(d));
      case GLOBAL_OFFSET -> Index.of(range.globalOffset(d));
      case GLOBAL_ID -> {
        Index offset = Index.of(range.globalOffset(d));
        yield offset == null ? null : offset.plus(Index.of(position));
      }
      case LOCAL_SIZE -> Index.between((range.globalSize(d) - 1) % items + 1, items);
      case ENQUEUED_LOCAL_SIZE -> Index.of(items);
      case LOCAL_ID -> Index.of(position.remainder(items));
      case NUM_GROUPS -> Index.of(range.groups(d));
      case GROUP_ID -> Index.of(position.quotient(items));
      case LAUNCH, NTH -> null;
    };
  }
}
