package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.INTEGER;
import static cldb.engine.builtins.RowLookup.BINARY;
import static cldb.engine.builtins.RowLookup.TERNARY;
import static cldb.engine.builtins.RowLookup.UNARY;
import static cldb.frontend.types.ScalarType.CHAR;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.SHORT;
import static cldb.frontend.types.ScalarType.UCHAR;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.USHORT;

import cldb.engine.builtins.math.WideIntegers;
import cldb.frontend.types.ScalarType;
import java.util.List;

/** The integer functions. */
final class IntegerRows {
  private IntegerRows() {}

  static void declare(RowLookup table) {
    declareArithmetic(table);
    declareSaturating(table);
    declareBitwise(table);
  }

  private static void declareArithmetic(RowLookup table) {
    if (table.row("abs")) {
      table.addComponentwise(
          INTEGER, "ugentype(gentype)", in -> in.x().type().isSigned() ? in.x().abs() : in.x());
    }
    if (table.row("abs_diff")) {
      table.addComponentwise(
          INTEGER,
          "ugentype(gentype, gentype)",
          in -> in.x().max(in.y()).minus(in.x().min(in.y())));
    }
    if (table.row("hadd")) {
      table.addComponentwise(
          INTEGER, BINARY, in -> in.x().and(in.y()).plus(in.x().xor(in.y()).shiftedRight(1)));
    }
    if (table.row("rhadd")) {
      table.addComponentwise(
          INTEGER, BINARY, in -> in.x().or(in.y()).minus(in.x().xor(in.y()).shiftedRight(1)));
    }
    if (table.row("mul_hi")) {
      table.addComponentwise(INTEGER, BINARY, in -> multiplyHigh(in.x(), in.y()));
    }
    if (table.row("mad_hi")) {
      table.addComponentwise(INTEGER, TERNARY, in -> multiplyHigh(in.x(), in.y()).plus(in.z()));
    }
    if (table.row("mul24")) {
      table.addComponentwise(
          Gentypes.of(INT, UINT), BINARY, in -> OpenResults.multiply24(in.x(), in.y(), false));
    }
    if (table.row("mad24")) {
      table.addComponentwise(
          Gentypes.of(INT, UINT),
          TERNARY,
          in -> OpenResults.multiply24(in.x(), in.y(), true).plus(in.z()));
    }
  }

  private static void declareSaturating(RowLookup table) {
    if (table.row("add_sat")) {
      table.add(INTEGER, BINARY, saturating("addSat", in -> in.x().to(LONG).plus(in.y().to(LONG))));
    }
    if (table.row("sub_sat")) {
      table.add(
          INTEGER, BINARY, saturating("subSat", in -> in.x().to(LONG).minus(in.y().to(LONG))));
    }
    if (table.row("mad_sat")) {
      table.add(
          INTEGER,
          TERNARY,
          saturating("madSat", in -> doubled(in.x()).times(doubled(in.y())).plus(doubled(in.z()))));
    }
  }

  private static void declareBitwise(RowLookup table) {
    if (table.row("clz")) {
      table.addComponentwise(INTEGER, UNARY, in -> leadingZeros(in.x()));
    }
    if (table.row("ctz")) {
      table.addComponentwise(INTEGER, UNARY, in -> trailingZeros(in.x()));
    }
    if (table.row("popcount")) {
      table.addComponentwise(INTEGER, UNARY, in -> countBits(in.x(), "bitCount"));
    }
    if (table.row("rotate")) {
      table.addComponentwise(INTEGER, BINARY, in -> rotateLeft(in.x(), in.y().to(INT)));
    }
    if (table.row("upsample")) {
      for (ScalarType high : List.of(CHAR, UCHAR, SHORT, USHORT, INT, UINT)) {
        table.addComponentwise(
            Gentypes.of(high),
            doubled(high) + "n(gentype, ugentype)",
            in -> doubled(in.x()).shiftedLeft(high.bits()).or(in.y().to(doubled(high))));
      }
    }
  }

  /** The low 24 bits, as a number of the same sign. */
  static Scalar low24(Scalar x) {
    return x.shiftedLeft(Byte.SIZE).shiftedRight(Byte.SIZE);
  }

  static Scalar leadingZeros(Scalar x) {
    Scalar count = countBits(x, "numberOfLeadingZeros");
    int padding = Integer.SIZE - x.type().bits();
    return padding > 0 ? count.minus(count.constant(padding)) : count;
  }

  static Scalar trailingZeros(Scalar x) {
    Scalar count = countBits(x, "numberOfTrailingZeros");
    return x.type().bits() < Integer.SIZE ? count.min(count.constant(x.type().bits())) : count;
  }

  /** Calls a method of Integer or Long on the zero-extended bits. */
  static Scalar countBits(Scalar x, String method) {
    return x.asUnsigned().invoke(INT, boxOf(x), method);
  }

  static Scalar rotateLeft(Scalar x, Scalar count) {
    int bits = x.type().bits();
    if (bits >= Integer.SIZE) {
      return x.invoke(boxOf(x), "rotateLeft", count);
    }
    Scalar left = count.and(count.constant(bits - 1));
    Scalar value = x.asUnsigned();
    return value.shiftedLeft(left).or(value.shiftedRight(count.constant(bits).minus(left)));
  }

  static Class<?> boxOf(Scalar x) {
    return x.type().bits() == Long.SIZE ? Long.class : Integer.class;
  }

  static Scalar multiplyHigh(Scalar x, Scalar y) {
    if (x.type().bits() == Long.SIZE) {
      return x.invoke(Math.class, x.type() == LONG ? "multiplyHigh" : "unsignedMultiplyHigh", y);
    }
    return doubled(x).times(doubled(y)).shiftedRight(x.type().bits()).to(x.type());
  }

  /** Clamps the exact result, or for 64 bits, which have no wider type, calls a method. */
  private static Componentwise saturating(String method, Componentwise exact) {
    return in -> {
      ScalarType type = in.x().type();
      if (type.bits() < Long.SIZE) {
        return Conversions.saturate(exact.compute(in), type);
      }
      Scalar[] rest =
          in.call().count() == 2 ? new Scalar[] {in.y()} : new Scalar[] {in.y(), in.z()};
      return in.x().invoke(WideIntegers.class, type == LONG ? method : method + "Unsigned", rest);
    };
  }

  private static Scalar doubled(Scalar x) {
    return x.to(doubled(x.type()));
  }

  private static ScalarType doubled(ScalarType type) {
    return ScalarType.integer(2 * type.size(), type.isSigned());
  }
}
