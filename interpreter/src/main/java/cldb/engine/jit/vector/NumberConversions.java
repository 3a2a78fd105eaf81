package cldb.engine.jit.vector;

import static cldb.engine.bytecode.Opcode.F32_FROM_BITS;
import static cldb.engine.bytecode.Opcode.F32_TO_BITS;
import static cldb.engine.bytecode.Opcode.F32_TO_F64;
import static cldb.engine.bytecode.Opcode.F32_TO_I32;
import static cldb.engine.bytecode.Opcode.F32_TO_I64;
import static cldb.engine.bytecode.Opcode.F64_TO_BITS;
import static cldb.engine.bytecode.Opcode.F64_TO_F32;
import static cldb.engine.bytecode.Opcode.F64_TO_I32;
import static cldb.engine.bytecode.Opcode.F64_TO_I64;
import static cldb.engine.bytecode.Opcode.I32_TO_F32;
import static cldb.engine.bytecode.Opcode.I32_TO_F64;
import static cldb.engine.bytecode.Opcode.I64_TO_F32;
import static cldb.engine.bytecode.Opcode.I64_TO_F64;
import static cldb.engine.bytecode.Opcode.I64_TO_I32;
import static cldb.engine.bytecode.Opcode.U32_TO_I64;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;

/**
 * The {@link Simplifier}'s rules for floats. It spells out the conversions of longs, which vector
 * units lack, and keeps in floats what Java can only say in doubles.
 */
final class NumberConversions {
  static final int TO_NEAREST = 0;
  static final int DOWN = 1;
  static final int UP = 2;
  static final int TOWARD_ZERO = 3;

  /** Adding this leaves a whole number below 2^51 in the low bits of the sum. */
  private static final double ROUNDER = 0x1.8p52;

  private final Simplifier code;

  NumberConversions(Simplifier code) {
    this.code = code;
  }

  Node convert(Opcode opcode, Node a) {
    return switch (opcode) {
      case I64_TO_F32 -> longToFloat(a);
      case I64_TO_F64 -> longToDouble(a);
      case F32_TO_I64 -> doubleToLong(code.compute(F32_TO_F64, a));
      case F64_TO_I64 -> doubleToLong(a);
      case F64_TO_I32 ->
          a.opcode == F32_TO_F64 ? code.plain(F32_TO_I32, a.in(0)) : code.plain(opcode, a);
      case F64_TO_F32 -> doubleToFloat(a);
      case F32_TO_BITS -> a.opcode == F32_FROM_BITS ? a.in(0) : code.plain(opcode, a);
      case F32_FROM_BITS -> a.opcode == F32_TO_BITS ? a.in(0) : code.plain(opcode, a);
      default -> code.plain(opcode, a);
    };
  }

  private Node longToFloat(Node a) {
    if (a.min >= Integer.MIN_VALUE && a.max <= Integer.MAX_VALUE) {
      return code.compute(I32_TO_F32, code.compute(I64_TO_I32, a));
    }
    if (a.opcode == U32_TO_I64) {
      Node high = code.compute(I32_TO_F32, code.apply("USHR", a.in(0), Short.SIZE));
      return weighed(high, 0x1p16, code.compute(I32_TO_F32, code.apply("AND", a.in(0), 0xFFFF)));
    }
    // One that is no double would be rounded twice, so its lowest bits only say whether any is set.
    Node sticky =
        code.apply(
            "AND",
            code.apply("OR", a, code.apply("ADD", code.apply("AND", a, 0x7FF), 0x7FF)),
            ~0x7FFL);
    Node fits = code.apply("ULT", code.apply("ADD", a, 1L << 53), 1L << 54);
    return code.compute(F64_TO_F32, longToDouble(code.select(fits, a, sticky)));
  }

  private Node longToDouble(Node a) {
    Node low = code.compute(I64_TO_I32, a);
    if (a.min >= Integer.MIN_VALUE && a.max <= Integer.MAX_VALUE) {
      return code.compute(I32_TO_F64, low);
    }
    Node biased = code.compute(I32_TO_F64, code.apply("XOR", low, Integer.MIN_VALUE));
    Node unsigned = code.apply("ADD", biased, code.nodes.floating(Kind.F64, 0x1p31));
    Node high = code.compute(I64_TO_I32, code.apply("USHR", a, Integer.SIZE));
    return high.isConstant(0)
        ? unsigned
        : weighed(code.compute(I32_TO_F64, high), 0x1p32, unsigned);
  }

  /** Only the sum rounds. */
  private Node weighed(Node high, double weight, Node low) {
    return code.apply("ADD", code.apply("MUL", high, code.nodes.floating(high.kind, weight)), low);
  }

  private Node doubleToLong(Node a) {
    code.giveUpIf(
        code.not(
            code.apply("LT", function(NodeType.ABS, 0, a), code.nodes.floating(Kind.F64, 0x1p51))));
    Node sum =
        code.apply(
            "ADD",
            function(NodeType.ROUND, TOWARD_ZERO, a),
            code.nodes.floating(Kind.F64, ROUNDER));
    return code.apply("SUB", code.compute(F64_TO_BITS, sum), Double.doubleToRawLongBits(ROUNDER));
  }

  private Node doubleToFloat(Node a) {
    if (a.opcode == F32_TO_F64 && isQuiet(a.in(0))) {
      return a.in(0);
    }
    if (a.type == NodeType.CANONICAL) {
      return function(NodeType.CANONICAL, 0, code.compute(F64_TO_F32, a.in(0)));
    }
    if (a.opcode == I32_TO_F64) {
      return code.compute(I32_TO_F32, a.in(0));
    }
    boolean isRootOfFloat = a.type == NodeType.SQRT && a.in(0).opcode == F32_TO_F64;
    return isRootOfFloat ? function(NodeType.SQRT, 0, a.in(0).in(0)) : code.plain(F64_TO_F32, a);
  }

  /** Whether it is no signalling NaN, which a conversion would change. */
  private static boolean isQuiet(Node value) {
    return value.type == NodeType.ROUND || value.type == NodeType.CANONICAL;
  }

  /** One whose result has the kind of its operands. */
  Node function(NodeType type, long bits, Node... operands) {
    Node first = operands[0];
    if ((type == NodeType.ROUND || type == NodeType.CANONICAL) && first.opcode == F32_TO_F64) {
      return code.compute(F32_TO_F64, function(type, bits, first.in(0)));
    }
    return code.nodes.pure(type, first.kind, null, bits, operands);
  }

  /** The inverse of a power of two is exact. */
  Node divideByConstant(Node a, Node divisor) {
    double value = new Constant(divisor.kind, divisor.bits).value().doubleValue();
    int exponent = Math.getExponent(value);
    return Math.abs(exponent) < Float.MAX_EXPONENT - 1 && value == Math.scalb(1.0, exponent)
        ? code.apply("MUL", a, code.nodes.floating(a.kind, 1 / value))
        : code.plain(Opcode.of("DIV", a.kind), a, divisor);
  }
}
