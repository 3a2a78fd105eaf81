package cldb.frontend.rules;

import cldb.frontend.source.Span;
import cldb.frontend.tree.BinaryOperator;
import cldb.frontend.tree.Comparison;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.UnaryOperator;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Builds operator nodes, and computes those whose operands are scalar constants. An operation that
 * a run-time check would report (an overflow, a new NaN or infinity) is left for the engine, unless
 * it is {@code forced} because the language needs a constant.
 */
public final class Folding {
  private Folding() {}

  /** Rounds to a floating-point type. */
  public static double round(double value, ScalarType type) {
    if (type != ScalarType.HALF) {
      return type == ScalarType.FLOAT ? (float) value : value;
    }
    // Rounding to float first could round twice, so round to half's own step.
    double step = Math.scalb(1.0, Math.max(Math.getExponent(value), -14) - 10);
    return Double.isFinite(value)
        ? Float.float16ToFloat(Float.floatToFloat16((float) (Math.rint(value / step) * step)))
        : value;
  }

  /** An implicit conversion between scalars, enums, atomics and pointers. */
  public static Expr convert(Expr value, Type to) {
    return value.type() == to ? value : cast(value, to, value.span(), false);
  }

  public static Expr cast(Expr value, Type to, Span span, boolean forced) {
    if (!(to instanceof ScalarType type)) {
      Expr held =
          to.representation() instanceof ScalarType scalar && value.type() != scalar
              ? cast(value, scalar, span, forced)
              : value;
      return new Expr.Convert(held, to, span);
    }
    if (value instanceof Expr.IntConstant constant) {
      return type.isInteger()
          ? new Expr.IntConstant(type.wrap(constant.value()), type, span)
          : toFloating(constant, type, span);
    }
    if (value instanceof Expr.FloatConstant constant) {
      Expr folded = fromFloating(constant.value(), type, span, forced);
      if (folded != null) {
        return folded;
      }
    } else if (value instanceof Expr.Convert inner
        && inner.type() instanceof EnumType
        && inner.operand() instanceof Expr.IntConstant) {
      return cast(inner.operand(), to, span, forced);
    } else if (type == ScalarType.BOOL && value instanceof Expr.Compare compare) {
      return new Expr.Compare(compare.operator(), compare.left(), compare.right(), type, span);
    } else if (type == ScalarType.BOOL && value instanceof Expr.Logical logical) {
      return new Expr.Logical(logical.isAnd(), logical.left(), logical.right(), type, span);
    }
    return new Expr.Convert(value, to, span);
  }

  public static Expr unary(UnaryOperator operator, Expr operand, Span span, boolean forced) {
    if (operand instanceof Expr.FloatConstant constant) {
      return new Expr.FloatConstant(-constant.value(), constant.type(), span);
    }
    if (operand instanceof Expr.IntConstant constant) {
      ScalarType type = constant.type();
      long value =
          type.wrap(operator == UnaryOperator.NEGATE ? -constant.value() : ~constant.value());
      if (forced || !type.isSigned() || value == 0 || value != constant.value()) {
        return new Expr.IntConstant(value, type, span);
      }
    }
    return new Expr.Unary(operator, operand, operand.type(), span);
  }

  public static Expr binary(
      BinaryOperator operator, Expr left, Expr right, Span span, boolean forced) {
    if (left instanceof Expr.IntConstant a && right instanceof Expr.IntConstant b) {
      boolean divides = operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER;
      if (!(divides && b.value() == 0)
          && (forced || !overflows(operator, a.value(), b.value(), a.type()))) {
        return new Expr.IntConstant(
            a.type().wrap(compute(operator, a.value(), b.value(), a.type())), a.type(), span);
      }
    } else if (left instanceof Expr.FloatConstant a && right instanceof Expr.FloatConstant b) {
      double value = round(compute(operator, a.value(), b.value()), a.type());
      if (forced || Double.isFinite(value)) {
        return new Expr.FloatConstant(value, a.type(), span);
      }
    }
    return new Expr.Binary(operator, left, right, left.type(), span);
  }

  public static Expr compare(Comparison operator, Expr left, Expr right, Type result, Span span) {
    double a;
    double b;
    if (left instanceof Expr.IntConstant x && right instanceof Expr.IntConstant y) {
      a =
          x.type().isSigned()
              ? Long.compare(x.value(), y.value())
              : Long.compareUnsigned(x.value(), y.value());
      b = 0;
    } else if (left instanceof Expr.FloatConstant x && right instanceof Expr.FloatConstant y) {
      a = x.value();
      b = y.value();
    } else {
      return new Expr.Compare(operator, left, right, result, span);
    }
    boolean holds =
        switch (operator) {
          case EQUAL -> a == b;
          case NOT_EQUAL -> a != b;
          case LESS -> a < b;
          case LESS_OR_EQUAL -> a <= b;
          case GREATER -> a > b;
          case GREATER_OR_EQUAL -> a >= b;
        };
    return new Expr.IntConstant(holds ? 1 : 0, (ScalarType) result, span);
  }

  public static Expr logical(boolean isAnd, Expr left, Expr right, ScalarType result, Span span) {
    if (left instanceof Expr.IntConstant first) {
      Expr decider = (first.value() != 0) == isAnd ? right : left;
      if (decider instanceof Expr.IntConstant constant) {
        return new Expr.IntConstant(constant.value(), result, span);
      }
    }
    return new Expr.Logical(isAnd, left, right, result, span);
  }

  public static Expr conditional(Expr condition, Expr whenTrue, Expr whenFalse, Span span) {
    if (condition instanceof Expr.IntConstant test) {
      Expr chosen = test.value() != 0 ? whenTrue : whenFalse;
      if (chosen instanceof Expr.IntConstant || chosen instanceof Expr.FloatConstant) {
        return cast(chosen, chosen.type(), span, true);
      }
    }
    return new Expr.Conditional(condition, whenTrue, whenFalse, whenTrue.type(), span);
  }

  private static Expr toFloating(Expr.IntConstant constant, ScalarType type, Span span) {
    long value = constant.value();
    // An unsigned value above Long.MAX_VALUE is halved, keeping its last bit for the rounding.
    boolean huge = value < 0 && !constant.type().isSigned();
    long signed = huge ? value >>> 1 | value & 1 : value;
    double rounded = type == ScalarType.FLOAT ? (double) (float) signed : (double) signed;
    return new Expr.FloatConstant(round(huge ? rounded * 2 : rounded, type), type, span);
  }

  /** A value that an integer type cannot hold is left to the engine, or else saturates. */
  private static @Nullable Expr fromFloating(
      double value, ScalarType type, Span span, boolean forced) {
    if (type.isFloating()) {
      return new Expr.FloatConstant(round(value, type), type, span);
    }
    if (type == ScalarType.BOOL) {
      return new Expr.IntConstant(value != 0 ? 1 : 0, type, span);
    }
    double above = Math.scalb(1.0, type.isSigned() ? type.bits() - 1 : type.bits());
    double least = type.isSigned() ? -above : 0;
    if (!forced && !(value > least - 1 && value < above)) {
      return null;
    }
    long largest = type.isSigned() ? -1L >>> (Long.SIZE + 1 - type.bits()) : type.wrap(-1);
    long whole =
        value >= above
            ? largest
            : value >= 0x1p63 ? (long) (value - 0x1p64) : (long) Math.max(value, least);
    return new Expr.IntConstant(whole, type, span);
  }

  private static boolean overflows(BinaryOperator operator, long a, long b, ScalarType type) {
    if (!type.isSigned()) {
      return false;
    }
    long result = compute(operator, a, b, type);
    return switch (operator) {
      case ADD -> type.wrap(result) != result || ((a ^ result) & (b ^ result)) < 0;
      case SUBTRACT -> type.wrap(result) != result || ((a ^ b) & (a ^ result)) < 0;
      case MULTIPLY -> type.wrap(result) != result || Math.multiplyHigh(a, b) != result >> 63;
      case DIVIDE -> b == -1 && a != 0 && type.wrap(result) == a;
      default -> false;
    };
  }

  private static long compute(BinaryOperator operator, long a, long b, ScalarType type) {
    int count = (int) b & (type.bits() - 1);
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> type.isSigned() ? a / b : Long.divideUnsigned(a, b);
      case REMAINDER -> type.isSigned() ? a % b : Long.remainderUnsigned(a, b);
      case SHIFT_LEFT -> a << count;
      case SHIFT_RIGHT -> type.isSigned() ? a >> count : a >>> count;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
    };
  }

  /** A double is wide enough that rounding this to float gives the float operation's result. */
  private static double compute(BinaryOperator operator, double a, double b) {
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      default -> a / b;
    };
  }
}
