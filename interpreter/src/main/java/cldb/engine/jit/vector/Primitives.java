package cldb.engine.jit.vector;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import java.util.List;
import java.util.Set;

/** The Java methods that have nodes of their own. All others are lifted from their class files. */
final class Primitives {
  private static final Set<String> NAMES =
      Set.of(
          "Math.abs",
          "Math.sqrt",
          "StrictMath.sqrt",
          "Math.fma",
          "Math.floor",
          "Math.ceil",
          "Math.rint",
          "Math.min(II)",
          "Math.min(JJ)",
          "Math.max(II)",
          "Math.max(JJ)",
          "Extremes.umin",
          "Extremes.umax",
          "Extremes.fmin",
          "Extremes.fmax",
          "Nans.canonical",
          "Integer.rotateLeft",
          "Long.rotateLeft",
          "Float.isNaN",
          "Double.isNaN",
          "Float.floatToFloat16",
          "Float.float16ToFloat",
          "Pointers.add(JJJ)");

  private final Simplifier code;
  private final AccessBuilder accesses;

  Primitives(Simplifier code, AccessBuilder accesses) {
    this.code = code;
    this.accesses = accesses;
  }

  /** For a name as the {@link Lifter} writes it. */
  static boolean includes(String method) {
    return NAMES.contains(method) || NAMES.contains(withoutParameters(method));
  }

  private static String withoutParameters(String method) {
    return method.contains("(") ? method.substring(0, method.indexOf('(')) : method;
  }

  Node build(String method, List<Node> in) {
    Node a = in.getFirst();
    Node b = in.getLast();
    return switch (withoutParameters(method)) {
      case "Math.abs" -> abs(a);
      case "Math.sqrt", "StrictMath.sqrt" -> code.function(NodeType.SQRT, 0, a);
      case "Math.fma" -> code.function(NodeType.FMA, 0, a, in.get(1), b);
      case "Math.floor" -> code.function(NodeType.ROUND, NumberConversions.DOWN, a);
      case "Math.ceil" -> code.function(NodeType.ROUND, NumberConversions.UP, a);
      case "Math.rint" -> code.function(NodeType.ROUND, NumberConversions.TO_NEAREST, a);
      case "Math.min" -> code.extreme(NodeType.MIN, a, b);
      case "Math.max" -> code.extreme(NodeType.MAX, a, b);
      case "Extremes.umin" -> code.extreme(NodeType.UNSIGNED_MIN, a, b);
      case "Extremes.umax" -> code.extreme(NodeType.UNSIGNED_MAX, a, b);
      case "Extremes.fmin" -> code.function(NodeType.MIN, 0, a, b);
      case "Extremes.fmax" -> code.function(NodeType.MAX, 0, a, b);
      case "Nans.canonical" -> code.function(NodeType.CANONICAL, 0, a);
      case "Integer.rotateLeft", "Long.rotateLeft" ->
          code.apply(
              "OR",
              code.apply("SHL", a, b),
              code.apply("USHR", a, code.compute(Opcode.NEG_I32, b)));
      case "Float.isNaN", "Double.isNaN" -> code.apply("NE", a, a);
      case "Float.floatToFloat16" -> code.nodes.pure(NodeType.TO_HALF, Kind.I32, null, 0, a);
      case "Float.float16ToFloat" -> code.nodes.pure(NodeType.FROM_HALF, Kind.F32, null, 0, a);
      case "Pointers.add" -> accesses.addToPointer(a, in.get(1), b.bits);
      default -> throw new IllegalArgumentException(method);
    };
  }

  private Node abs(Node a) {
    if (a.isInteger() && (a.kind == Kind.I64 || a.min >= 0 || a.isConstant())) {
      return code.select(code.apply("LT", a, 0), code.compute(Opcode.of("NEG", a.kind), a), a);
    }
    return code.function(NodeType.ABS, 0, a);
  }
}
