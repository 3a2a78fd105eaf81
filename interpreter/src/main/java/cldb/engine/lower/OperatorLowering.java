package cldb.engine.lower;

import static cldb.engine.bytecode.Opcode.ADD_F32;
import static cldb.engine.bytecode.Opcode.ADD_F64;
import static cldb.engine.bytecode.Opcode.ADD_I32;
import static cldb.engine.bytecode.Opcode.ADD_I64;
import static cldb.engine.bytecode.Opcode.AND_I32;
import static cldb.engine.bytecode.Opcode.AND_I64;
import static cldb.engine.bytecode.Opcode.DIV_F32;
import static cldb.engine.bytecode.Opcode.DIV_F64;
import static cldb.engine.bytecode.Opcode.DIV_I32;
import static cldb.engine.bytecode.Opcode.DIV_I64;
import static cldb.engine.bytecode.Opcode.EQ_F32;
import static cldb.engine.bytecode.Opcode.EQ_F64;
import static cldb.engine.bytecode.Opcode.EQ_I32;
import static cldb.engine.bytecode.Opcode.EQ_I64;
import static cldb.engine.bytecode.Opcode.I64_TO_I32;
import static cldb.engine.bytecode.Opcode.LE_F32;
import static cldb.engine.bytecode.Opcode.LE_F64;
import static cldb.engine.bytecode.Opcode.LE_I32;
import static cldb.engine.bytecode.Opcode.LE_I64;
import static cldb.engine.bytecode.Opcode.LT_F32;
import static cldb.engine.bytecode.Opcode.LT_F64;
import static cldb.engine.bytecode.Opcode.LT_I32;
import static cldb.engine.bytecode.Opcode.LT_I64;
import static cldb.engine.bytecode.Opcode.MUL_F32;
import static cldb.engine.bytecode.Opcode.MUL_F64;
import static cldb.engine.bytecode.Opcode.MUL_I32;
import static cldb.engine.bytecode.Opcode.MUL_I64;
import static cldb.engine.bytecode.Opcode.NEG_F32;
import static cldb.engine.bytecode.Opcode.NEG_F64;
import static cldb.engine.bytecode.Opcode.NEG_I32;
import static cldb.engine.bytecode.Opcode.NEG_I64;
import static cldb.engine.bytecode.Opcode.NE_F32;
import static cldb.engine.bytecode.Opcode.NE_F64;
import static cldb.engine.bytecode.Opcode.NE_I32;
import static cldb.engine.bytecode.Opcode.NE_I64;
import static cldb.engine.bytecode.Opcode.OR_I32;
import static cldb.engine.bytecode.Opcode.OR_I64;
import static cldb.engine.bytecode.Opcode.REM_I32;
import static cldb.engine.bytecode.Opcode.REM_I64;
import static cldb.engine.bytecode.Opcode.SHL_I32;
import static cldb.engine.bytecode.Opcode.SHL_I64;
import static cldb.engine.bytecode.Opcode.SHR_I32;
import static cldb.engine.bytecode.Opcode.SHR_I64;
import static cldb.engine.bytecode.Opcode.SUB_F32;
import static cldb.engine.bytecode.Opcode.SUB_F64;
import static cldb.engine.bytecode.Opcode.SUB_I32;
import static cldb.engine.bytecode.Opcode.SUB_I64;
import static cldb.engine.bytecode.Opcode.UDIV_I32;
import static cldb.engine.bytecode.Opcode.UDIV_I64;
import static cldb.engine.bytecode.Opcode.ULE_I32;
import static cldb.engine.bytecode.Opcode.ULE_I64;
import static cldb.engine.bytecode.Opcode.ULT_I32;
import static cldb.engine.bytecode.Opcode.ULT_I64;
import static cldb.engine.bytecode.Opcode.UREM_I32;
import static cldb.engine.bytecode.Opcode.UREM_I64;
import static cldb.engine.bytecode.Opcode.USHR_I32;
import static cldb.engine.bytecode.Opcode.USHR_I64;
import static cldb.engine.bytecode.Opcode.XOR_I32;
import static cldb.engine.bytecode.Opcode.XOR_I64;

import cldb.engine.builtins.Conversions;
import cldb.engine.builtins.OpenResults;
import cldb.engine.builtins.ScalarTypes;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.fault.CheckKind;
import cldb.frontend.tree.BinaryOperator;
import cldb.frontend.tree.Comparison;
import cldb.frontend.tree.UnaryOperator;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;

/** The operators of C on components that are already in registers. */
final class OperatorLowering {
  private OperatorLowering() {}

  static Constant integer(ScalarType type, long value) {
    return type.size() == Long.BYTES ? Constant.of(value) : Constant.of((int) value);
  }

  static List<Operand> convert(CodeBuilder code, List<Operand> value, Type from, Type to) {
    List<Operand> results = new ArrayList<>();
    for (Operand component : value) {
      results.add(OpenResults.cast(code, component, ScalarTypes.of(from), ScalarTypes.of(to)));
    }
    return results;
  }

  static Operand unary(CodeBuilder code, UnaryOperator operator, ScalarType type, Operand value) {
    Operand result =
        switch (operator) {
          case NEGATE -> code.compute(pick(type, NEG_I32, NEG_I64, NEG_F32, NEG_F64), value);
          case COMPLEMENT -> code.compute(pick(type, XOR_I32, XOR_I64), value, integer(type, -1));
        };
    return type.isFloating() ? result : narrowed(code, type, result);
  }

  static List<Operand> binary(
      CodeBuilder code,
      BinaryOperator operator,
      Type type,
      List<Operand> left,
      List<Operand> right) {
    ScalarType component = ScalarTypes.of(type);
    if (component.isInteger()
        && (operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER)) {
      guardDivisors(code, component, right);
    }
    List<Operand> results = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      results.add(binary(code, operator, component, left.get(i), right.get(i)));
    }
    return results;
  }

  private static Operand binary(
      CodeBuilder code, BinaryOperator operator, ScalarType type, Operand left, Operand right) {
    Opcode opcode = opcode(operator, type);
    return switch (operator) {
      case AND, OR, XOR -> code.compute(opcode, left, right);
      case DIVIDE, REMAINDER -> {
        Operand result = narrowed(code, type, code.compute(opcode, left, right));
        yield type.isFloating() ? result : OpenResults.divided(code, type, left, right, result);
      }
      case SHIFT_RIGHT -> code.compute(opcode, left, shiftCount(code, type, right));
      case SHIFT_LEFT ->
          narrowed(code, type, code.compute(opcode, left, shiftCount(code, type, right)));
      case ADD, SUBTRACT, MULTIPLY -> narrowed(code, type, code.compute(opcode, left, right));
    };
  }

  /** Gives the I32 0 or 1. */
  static Operand compare(
      CodeBuilder code, Comparison operator, ScalarType type, Operand left, Operand right) {
    boolean unsigned = isUnsigned(type);
    Opcode opcode =
        switch (operator) {
          case EQUAL -> pick(type, EQ_I32, EQ_I64, EQ_F32, EQ_F64);
          case NOT_EQUAL -> pick(type, NE_I32, NE_I64, NE_F32, NE_F64);
          case LESS, GREATER ->
              unsigned ? pick(type, ULT_I32, ULT_I64) : pick(type, LT_I32, LT_I64, LT_F32, LT_F64);
          case LESS_OR_EQUAL, GREATER_OR_EQUAL ->
              unsigned ? pick(type, ULE_I32, ULE_I64) : pick(type, LE_I32, LE_I64, LE_F32, LE_F64);
        };
    boolean swapped = operator == Comparison.GREATER || operator == Comparison.GREATER_OR_EQUAL;
    return swapped ? code.compute(opcode, right, left) : code.compute(opcode, left, right);
  }

  /** One of two operands, by an I32 that is true unless zero. */
  static Operand select(CodeBuilder code, Operand condition, Operand ifTrue, Operand ifFalse) {
    if (condition instanceof Constant known) {
      return known.bits() != 0 ? ifTrue : ifFalse;
    }
    return code.select(condition, ifTrue, ifFalse);
  }

  private static Opcode opcode(BinaryOperator operator, ScalarType type) {
    boolean unsigned = isUnsigned(type);
    return switch (operator) {
      case ADD -> pick(type, ADD_I32, ADD_I64, ADD_F32, ADD_F64);
      case SUBTRACT -> pick(type, SUB_I32, SUB_I64, SUB_F32, SUB_F64);
      case MULTIPLY -> pick(type, MUL_I32, MUL_I64, MUL_F32, MUL_F64);
      case DIVIDE ->
          unsigned
              ? pick(type, UDIV_I32, UDIV_I64)
              : pick(type, DIV_I32, DIV_I64, DIV_F32, DIV_F64);
      case REMAINDER -> unsigned ? pick(type, UREM_I32, UREM_I64) : pick(type, REM_I32, REM_I64);
      case SHIFT_LEFT -> pick(type, SHL_I32, SHL_I64);
      case SHIFT_RIGHT -> unsigned ? pick(type, USHR_I32, USHR_I64) : pick(type, SHR_I32, SHR_I64);
      case AND -> pick(type, AND_I32, AND_I64);
      case OR -> pick(type, OR_I32, OR_I64);
      case XOR -> pick(type, XOR_I32, XOR_I64);
    };
  }

  /** One guard for all components, so that a vector's division faults once. */
  private static void guardDivisors(CodeBuilder code, ScalarType type, List<Operand> divisors) {
    Operand anyZero = Constant.of(0);
    for (Operand divisor : divisors) {
      Operand isZero = compare(code, Comparison.EQUAL, type, divisor, integer(type, 0));
      boolean noneYet = anyZero instanceof Constant known && known.bits() == 0;
      anyZero = noneYet ? isZero : code.compute(OR_I32, anyZero, isZero);
    }
    code.guard(anyZero, CheckKind.DIVISION_BY_ZERO, "integer division by zero");
  }

  /** The opcodes mask a count to 32 or 64 bits; the narrow components of vectors need less. */
  private static Operand shiftCount(CodeBuilder code, ScalarType type, Operand count) {
    if (type.size() < Integer.BYTES) {
      return code.compute(AND_I32, count, Constant.of(type.bits() - 1));
    }
    return count.kind() == Kind.I64 ? code.compute(I64_TO_I32, count) : count;
  }

  /** Cuts a result that was computed in a whole register down to its type. */
  private static Operand narrowed(CodeBuilder code, ScalarType type, Operand result) {
    if (type.size() >= Integer.BYTES) {
      return result;
    }
    ScalarType computed = type.isFloating() ? ScalarType.FLOAT : ScalarType.INT;
    return Conversions.convert(code, result, computed, type);
  }

  /**
   * Narrower unsigned components are never negative in a register, so signed opcodes serve them.
   */
  private static boolean isUnsigned(ScalarType type) {
    return type == ScalarType.UINT || type == ScalarType.ULONG;
  }

  private static Opcode pick(ScalarType type, Opcode i32, Opcode i64) {
    return type.size() == Long.BYTES ? i64 : i32;
  }

  private static Opcode pick(ScalarType type, Opcode i32, Opcode i64, Opcode f32, Opcode f64) {
    return type.isFloating() ? pick(type, f32, f64) : pick(type, i32, i64);
  }
}
