package cldb.engine.jit.vector;

import static cldb.engine.bytecode.Opcode.I32_TO_I64;
import static cldb.engine.bytecode.Opcode.I64_TO_I32;
import static cldb.engine.bytecode.Opcode.NEG_I32;
import static cldb.engine.bytecode.Opcode.NEG_I64;
import static cldb.engine.bytecode.Opcode.SIGN_EXTEND_16;
import static cldb.engine.bytecode.Opcode.SIGN_EXTEND_8;
import static cldb.engine.bytecode.Opcode.SUB_I32;
import static cldb.engine.bytecode.Opcode.U32_TO_I64;
import static cldb.engine.bytecode.Opcode.ZERO_EXTEND_16;
import static cldb.engine.bytecode.Opcode.ZERO_EXTEND_8;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the node for an opcode, or a cheaper one with the same bits. Above all it does in ints what
 * need not be done in longs, of which a vector holds half as many.
 */
final class Simplifier {
  private static final Set<String> COMMUTING = Set.of("ADD", "MUL", "AND", "OR", "XOR", "EQ", "NE");

  /** How far a truncation looks for the ints that a long is made of. */
  private static final int MAX_DEPTH = 6;

  final Nodes nodes;
  private final NumberConversions conversions = new NumberConversions(this);

  Simplifier(Nodes nodes) {
    this.nodes = nodes;
  }

  Node compute(Opcode opcode, Node a) {
    if (a.isConstant()) {
      return nodes.constant(opcode.result(), opcode.apply(a.bits, 0));
    }
    return switch (opcode) {
      case NEG_I32, NEG_I64 -> apply("SUB", nodes.constant(a.kind, 0), a);
      case ZERO_EXTEND_8 -> apply("AND", a, 0xFF);
      case ZERO_EXTEND_16 -> apply("AND", a, 0xFFFF);
      case SIGN_EXTEND_8 ->
          a.min >= Byte.MIN_VALUE && a.max <= Byte.MAX_VALUE ? a : plain(opcode, a);
      case SIGN_EXTEND_16 ->
          a.min >= Short.MIN_VALUE && a.max <= Short.MAX_VALUE ? a : plain(opcode, a);
      case U32_TO_I64 -> plain(a.min >= 0 ? I32_TO_I64 : opcode, a);
      case I64_TO_I32 -> isMadeOfInts(a, MAX_DEPTH) ? truncate(a) : plain(opcode, a);
      default -> conversions.convert(opcode, a);
    };
  }

  Node plain(Opcode opcode, Node... operands) {
    Node node = nodes.pure(NodeType.COMPUTE, opcode.result(), opcode, 0, operands);
    return node.min == node.max ? nodes.constant(node.kind, node.min) : node;
  }

  Node apply(String family, Node a, Node b) {
    return compute(Opcode.of(family, a.kind), a, b);
  }

  /** For integers. */
  Node apply(String family, Node a, long b) {
    Opcode opcode = Opcode.of(family, a.kind);
    return compute(opcode, a, nodes.constant(opcode.right(), b));
  }

  Node compute(Opcode opcode, Node a, Node b) {
    String family = opcode.family();
    if (a.isConstant() && b.isConstant()) {
      return nodes.constant(opcode.result(), opcode.apply(a.bits, b.bits));
    }
    if (a.isConstant() && COMMUTING.contains(family)) {
      return compute(opcode, b, a);
    }
    if (!a.isInteger()) {
      return family.equals("DIV") && b.isConstant()
          ? conversions.divideByConstant(a, b)
          : plain(opcode, a, b);
    }
    Node simpler = a.kind == Kind.I64 ? inInts(family, a, b) : null;
    simpler = simpler != null ? simpler : byBounds(family, a, b);
    simpler = simpler != null || !b.isConstant() ? simpler : withConstant(family, a, b.bits);
    if (simpler != null) {
      return simpler;
    }
    return family.endsWith("REM") ? remainder(family, a, b) : plain(opcode, a, b);
  }

  private @Nullable Node inInts(String family, Node a, Node b) {
    Node left = asInt(a);
    Node right = b.kind == Kind.I32 ? b : asInt(b);
    if (left == null || right == null) {
      return null;
    }
    boolean isSame =
        switch (family) {
          case "ADD", "SUB", "MUL" -> Intervals.staysInt(family, a, b);
          case "DIV", "REM" -> a.min > Integer.MIN_VALUE;
          case "UDIV", "UREM" -> a.min >= 0 && b.min >= 0;
          case "SHR" -> b.min >= 0 && b.max < Integer.SIZE;
          case "SHL", "USHR" -> false;
          default -> true;
        };
    if (!isSame) {
      return null;
    }
    Node result = apply(family, left, right);
    return Opcode.of(family, Kind.I64).result() == Kind.I64 ? compute(I32_TO_I64, result) : result;
  }

  private @Nullable Node asInt(Node value) {
    if (value.isConstant()) {
      return value.bits == (int) value.bits ? nodes.ofInt(value.bits) : null;
    }
    return value.opcode == I32_TO_I64 ? value.in(0) : null;
  }

  private @Nullable Node byBounds(String family, Node a, Node b) {
    return switch (family) {
      case "ULT" ->
          b.isConstant(0) ? nodes.ofInt(0) : a.min >= 0 && b.min >= 0 ? apply("LT", a, b) : null;
      case "ULE", "UDIV", "UREM" ->
          a.min >= 0 && b.min >= 0 ? apply(family.substring(1), a, b) : null;
      case "USHR" -> a.min >= 0 ? apply("SHR", a, b) : null;
      case "LT" ->
          a.max < b.min ? nodes.ofInt(1) : a.min >= b.max || a == b ? nodes.ofInt(0) : null;
      case "LE" ->
          a.max <= b.min || a == b ? nodes.ofInt(1) : a.min > b.max ? nodes.ofInt(0) : null;
      case "EQ", "NE" ->
          a == b || a.max < b.min || a.min > b.max
              ? nodes.ofInt((a == b) == family.equals("EQ") ? 1 : 0)
              : null;
      default -> null;
    };
  }

  private @Nullable Node withConstant(String family, Node a, long b) {
    int width = a.isLong() ? Long.SIZE : Integer.SIZE;
    boolean isPowerOfTwo = b > 0 && Long.bitCount(b) == 1;
    int log = Long.numberOfTrailingZeros(b);
    return switch (family) {
      case "ADD" ->
          b == 0 ? a : a.hasConstant(family) ? apply(family, a.in(0), a.in(1).bits + b) : null;
      case "SUB" -> apply("ADD", a, -b);
      case "MUL" ->
          b == 0
              ? nodes.constant(a.kind, 0)
              : b == 1
                  ? a
                  : a.hasConstant(family) ? apply(family, a.in(0), a.in(1).bits * b) : null;
      case "AND" ->
          b == -1 || (a.min >= 0 && (~b & -1L >>> Long.numberOfLeadingZeros(a.max | 1)) == 0)
              ? a
              : b >= 0 && a.zeros >= Long.SIZE - Long.numberOfLeadingZeros(b)
                  ? nodes.constant(a.kind, 0)
                  : null;
      case "OR" -> b == 0 ? a : null;
      case "XOR" ->
          b == 0 ? a : a.hasConstant(family) ? apply(family, a.in(0), a.in(1).bits ^ b) : null;
      case "SHL" -> apply("MUL", a, 1L << (b & width - 1));
      case "SHR", "USHR" -> (b & width - 1) == 0 ? a : null;
      case "UDIV" -> isPowerOfTwo ? apply("USHR", a, log) : null;
      case "UREM" -> isPowerOfTwo ? apply("AND", a, b - 1) : null;
      case "REM" -> isPowerOfTwo && a.min >= 0 ? apply("AND", a, b - 1) : null;
      case "DIV" ->
          isPowerOfTwo
              ? apply(
                  "SHR",
                  a.min >= 0 ? a : apply("ADD", a, apply("AND", apply("SHR", a, width - 1), b - 1)),
                  log)
              : null;
      case "EQ", "NE" ->
          a.isTruth() ? apply("XOR", a, (b == 0) == family.equals("EQ") ? 1 : 0) : null;
      case "LT" -> b == 0 && isNegatedTruth(a) ? a.in(1) : null;
      default -> null;
    };
  }

  /** The comparisons of OpenCL's vectors give these. */
  private static boolean isNegatedTruth(Node value) {
    return value.opcode == SUB_I32 && value.in(0).isConstant(0) && value.in(1).isTruth();
  }

  /** By way of the quotient, which is mostly needed too. */
  private Node remainder(String family, Node a, Node b) {
    boolean isUnsigned = family.startsWith("U");
    Node rest = apply("SUB", a, apply("MUL", apply(isUnsigned ? "UDIV" : "DIV", a, b), b));
    Node result = select(apply("EQ", b, 0), nodes.constant(a.kind, 0), rest);
    if (b.min >= 0 && !result.isConstant()) {
      long most = Math.max(0, b.max - 1);
      Intervals.bound(result, isUnsigned || a.min >= 0 ? 0 : -most, most);
    }
    return result;
  }

  private static boolean isMadeOfInts(Node value, int depth) {
    if (value.isConstant() || value.isWidened() || value.type == NodeType.INPUT) {
      return true;
    }
    return depth > 0
        && switch (value.family()) {
          case "ADD", "SUB", "MUL", "AND", "OR", "XOR" ->
              isMadeOfInts(value.in(0), depth - 1) && isMadeOfInts(value.in(1), depth - 1);
          default -> false;
        };
  }

  private Node truncate(Node value) {
    if (value.isConstant()) {
      return nodes.ofInt(value.bits);
    }
    if (value.type == NodeType.INPUT) {
      return plain(I64_TO_I32, value);
    }
    return value.isWidened()
        ? value.in(0)
        : apply(value.family(), truncate(value.in(0)), truncate(value.in(1)));
  }

  Node widen(Node value) {
    return value.kind == Kind.I32 ? compute(I32_TO_I64, value) : value;
  }

  /** The long with these two halves. */
  Node join(Node low, Node high) {
    if (low.opcode == Opcode.I64_TO_I32
        && high.opcode == Opcode.I64_TO_I32
        && high.in(0) == apply("USHR", low.in(0), Integer.SIZE)) {
      return low.in(0);
    }
    return apply("OR", compute(Opcode.U32_TO_I64, low), apply("SHL", widen(high), Integer.SIZE));
  }

  /** 1 unless the int is 0. */
  Node truth(Node value) {
    return apply("NE", value, 0);
  }

  Node not(Node truth) {
    return apply("XOR", truth, 1);
  }

  /** The condition is 0 or 1. */
  Node select(Node condition, Node ifTrue, Node ifFalse) {
    if (condition.isConstant() || ifTrue == ifFalse) {
      return condition.isConstant(0) ? ifFalse : ifTrue;
    }
    if (condition.hasConstant("XOR") && condition.in(1).bits == 1 && condition.in(0).isTruth()) {
      return select(condition.in(0), ifFalse, ifTrue);
    }
    if (ifTrue.isTruth() && ifFalse.isTruth() && (ifTrue.isConstant() || ifFalse.isConstant())) {
      Node fixed = ifTrue.isConstant() ? ifTrue : ifFalse;
      Node other = ifTrue.isConstant() ? ifFalse : ifTrue;
      Node takesFixed = ifTrue.isConstant() ? condition : not(condition);
      return fixed.bits == 1
          ? apply("OR", takesFixed, other)
          : apply("AND", not(takesFixed), other);
    }
    Node left = ifTrue.kind == Kind.I64 ? asInt(ifTrue) : null;
    Node right = left == null ? null : asInt(ifFalse);
    return left != null && right != null
        ? widen(select(condition, left, right))
        : nodes.pure(NodeType.SELECT, ifTrue.kind, null, 0, condition, ifTrue, ifFalse);
  }

  /** One of the four extremes, of integers. */
  Node extreme(NodeType type, Node a, Node b) {
    boolean isSigned = type == NodeType.MIN || type == NodeType.MAX;
    boolean isLeast = type == NodeType.MIN || type == NodeType.UNSIGNED_MIN;
    if (a.kind == Kind.I64
        || (isSigned && (a.max <= b.min || b.max <= a.min))
        || (a.isConstant() && b.isConstant())) {
      Node firstIsLess =
          isSigned && a.max <= b.min ? nodes.ofInt(1) : apply(isSigned ? "LT" : "ULT", a, b);
      Node result = isLeast ? select(firstIsLess, a, b) : select(firstIsLess, b, a);
      if (isSigned && !result.isConstant()) {
        Intervals.bound(
            result,
            isLeast ? result.min : Math.max(a.min, b.min),
            isLeast ? Math.min(a.max, b.max) : result.max);
      }
      return result;
    }
    return nodes.pure(type, a.kind, null, 0, a, b);
  }

  Node function(NodeType type, long bits, Node... operands) {
    return conversions.function(type, bits, operands);
  }

  void giveUpIf(Node truth) {
    if (!truth.isConstant(0)) {
      nodes.test(NodeType.GIVE_UP_IF, truth);
    }
  }
}
