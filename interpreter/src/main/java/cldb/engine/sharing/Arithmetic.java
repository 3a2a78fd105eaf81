package cldb.engine.sharing;

import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.memory.NdRange;
import org.jspecify.annotations.Nullable;

/** What instructions make of an {@link Index}. A result that may have wrapped is unknown. */
final class Arithmetic {
  private Arithmetic() {}

  static boolean isInteger(Kind kind) {
    return kind == Kind.I32 || kind == Kind.I64;
  }

  /** The highest value that a loop's counter is taken to reach. Its next step must prove it. */
  static long ceiling(Kind kind) {
    return kind == Kind.I32 ? Integer.MAX_VALUE : Index.LIMIT / 2;
  }

  static @Nullable Index compute(Opcode opcode, @Nullable Index left, @Nullable Index right) {
    if (!isInteger(opcode.result())) {
      return null;
    }
    Index result =
        left != null && right != null && left.isConstant() && right.isConstant()
            ? Index.of(opcode.apply(left.base, right.base))
            : ofVarying(opcode, left, right);
    boolean wraps =
        result != null
            && opcode.result() == Kind.I32
            && (result.min < Integer.MIN_VALUE || result.max > Integer.MAX_VALUE);
    return wraps ? null : result;
  }

  private static @Nullable Index ofVarying(
      Opcode opcode, @Nullable Index left, @Nullable Index right) {
    boolean byConstant = right != null && right.isConstant();
    long constant = right == null ? 0 : right.base;
    if (byConstant && (opcode == Opcode.AND_I32 || opcode == Opcode.AND_I64)) {
      return Index.upTo(constant);
    }
    if (byConstant && (opcode == Opcode.UREM_I32 || opcode == Opcode.UREM_I64)) {
      return Index.upTo(constant - 1);
    }
    if (left == null || right == null) {
      return null;
    }
    return switch (opcode) {
      case ADD_I32, ADD_I64 -> left.plus(right);
      case SUB_I32, SUB_I64 -> left.plus(right.times(-1));
      case NEG_I32, NEG_I64 -> left.times(-1);
      case MUL_I32, MUL_I64 ->
          byConstant ? left.times(constant) : left.isConstant() ? right.times(left.base) : null;
      case SHL_I32, SHL_I64 ->
          byConstant && constant >= 0 && constant < Integer.SIZE
              ? left.times(1L << constant)
              : null;
      case I32_TO_I64, I64_TO_I32 -> left;
      case U32_TO_I64 -> left.min >= 0 ? left : null;
      default -> null;
    };
  }

  static @Nullable Index query(NdRange range, Geometry geometry, @Nullable Index dimension) {
    if (dimension == null || !dimension.isConstant() || dimension.base < 0 || dimension.base > 2) {
      return null;
    }
    int d = (int) dimension.base;
    return switch (geometry) {
      case WORK_DIM -> Index.of(range.dimensions());
      case GLOBAL_SIZE -> Index.of(range.globalSize(d));
      case GLOBAL_OFFSET -> Index.of(range.globalOffset(d));
      case GLOBAL_ID -> globalId(range, d);
      case LOCAL_SIZE -> range.isUniform() ? Index.of(range.localSize(d)) : null;
      case ENQUEUED_LOCAL_SIZE -> Index.of(range.localSize(d));
      case LOCAL_ID -> Index.id(Index.LOCAL + d, range.localSize(d) - 1);
      case NUM_GROUPS -> Index.of(range.groups(d));
      case GROUP_ID -> Index.id(d, range.groups(d) - 1);
      case LAUNCH, NTH -> null;
    };
  }

  /** The global id, less the global offset. */
  static @Nullable Index position(NdRange range, int d) {
    Index group = Index.id(d, range.groups(d) - 1);
    Index first = group == null ? null : group.times(range.localSize(d));
    return first == null ? null : first.plus(Index.id(Index.LOCAL + d, range.localSize(d) - 1));
  }

  private static @Nullable Index globalId(NdRange range, int d) {
    Index position = position(range, d);
    return position == null ? null : position.plus(Index.of(range.globalOffset(d)));
  }
}
