package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.builtins.math.Extremes;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/**
 * One scalar of a known OpenCL C type, whose methods emit the code that computes with it. As in a
 * vector, nothing is promoted: results wrap or round to the scalar's own type. Comparisons give the
 * {@code int} 0 or 1.
 */
record Scalar(CodeBuilder code, ScalarType type, Operand operand) {
  static List<Operand> operands(List<Scalar> scalars) {
    List<Operand> operands = new ArrayList<>();
    for (Scalar scalar : scalars) {
      operands.add(scalar.operand);
    }
    return operands;
  }

  /** A constant of this scalar's type. */
  Scalar constant(long value) {
    return with(LONG, Constant.of(value)).to(type);
  }

  Scalar constant(double value) {
    return with(DOUBLE, Constant.of(value)).to(type);
  }

  Scalar with(ScalarType otherType, Operand other) {
    return new Scalar(code, otherType, other);
  }

  /** The value after a C cast. */
  Scalar to(ScalarType target) {
    return with(target, Conversions.convert(code, operand, type, target));
  }

  /** A half as a float, so that a formula rounds to half only at its end. */
  Scalar precise() {
    return type == HALF ? to(FLOAT) : this;
  }

  /** The same bits as another type of the same size. */
  Scalar as(ScalarType target) {
    if (type.isFloating() == target.isFloating()) {
      return to(target);
    }
    return type.isFloating()
        ? with(ScalarTypes.unsigned(type), Conversions.toBits(code, operand, type)).to(target)
        : with(target, Conversions.fromBits(code, operand, target));
  }

  Scalar asSigned() {
    return as(ScalarTypes.signed(type));
  }

  Scalar asUnsigned() {
    return as(ScalarTypes.unsigned(type));
  }

  Scalar plus(Scalar other) {
    return fitted(compute("ADD", other));
  }

  Scalar minus(Scalar other) {
    return fitted(compute("SUB", other));
  }

  Scalar times(Scalar other) {
    return fitted(compute("MUL", other));
  }

  /** Floating-point division. */
  Scalar over(Scalar other) {
    return fitted(compute("DIV", other));
  }

  Scalar negated() {
    return fitted(compute("NEG", this));
  }

  Scalar and(Scalar other) {
    return with(type, compute("AND", other));
  }

  Scalar or(Scalar other) {
    return with(type, compute("OR", other));
  }

  Scalar xor(Scalar other) {
    return with(type, compute("XOR", other));
  }

  Scalar shiftedLeft(int count) {
    return shiftedLeft(with(INT, Constant.of(count)));
  }

  Scalar shiftedLeft(Scalar count) {
    return fitted(compute("SHL", count));
  }

  Scalar shiftedRight(int count) {
    return shiftedRight(with(INT, Constant.of(count)));
  }

  Scalar shiftedRight(Scalar count) {
    return with(type, compute(type.isSigned() ? "SHR" : "USHR", count));
  }

  Scalar equalTo(Scalar other) {
    return with(INT, compute("EQ", other));
  }

  Scalar differentFrom(Scalar other) {
    return with(INT, compute("NE", other));
  }

  Scalar lessThan(Scalar other) {
    return with(INT, compute(isWideUnsigned() ? "ULT" : "LT", other));
  }

  Scalar atMost(Scalar other) {
    return with(INT, compute(isWideUnsigned() ? "ULE" : "LE", other));
  }

  Scalar topBit() {
    Scalar signed = asSigned();
    return signed.lessThan(signed.constant(0));
  }

  /** {@code this ? ifTrue : ifFalse}. */
  Scalar choose(Scalar ifTrue, Scalar ifFalse) {
    if (operand instanceof Constant condition) {
      return condition.bits() != 0 ? ifTrue : ifFalse;
    }
    return with(ifTrue.type, code.select(operand, ifTrue.operand, ifFalse.operand));
  }

  /** Drops a NaN, as {@code fmin} does. */
  Scalar min(Scalar other) {
    return extreme("min", other);
  }

  Scalar max(Scalar other) {
    return extreme("max", other);
  }

  Scalar clamp(Scalar low, Scalar high) {
    return max(low).min(high);
  }

  /** For an integer, only a signed one that is not the least. */
  Scalar abs() {
    return invoke(Math.class, "abs");
  }

  /** Calls an operation on this scalar and more, whose result has this scalar's type. */
  Scalar invoke(Class<?> owner, String method, Scalar... more) {
    return invoke(type, owner, method, more);
  }

  Scalar invoke(ScalarType result, Class<?> owner, String method, Scalar... more) {
    Operand[] arguments = new Operand[1 + more.length];
    arguments[0] = operand;
    for (int i = 0; i < more.length; i++) {
      arguments[1 + i] = more[i].operand;
    }
    return with(result, code.invoke(owner, method, arguments));
  }

  /** Whether Java would take some values of this type for negative numbers. */
  private boolean isWideUnsigned() {
    return type == UINT || type == ULONG;
  }

  private Scalar extreme(String name, Scalar other) {
    if (type.isFloating()) {
      return invoke(Extremes.class, "f".concat(name), other);
    }
    return isWideUnsigned()
        ? invoke(Extremes.class, "u".concat(name), other)
        : invoke(Math.class, name, other);
  }

  private Operand compute(String family, Scalar other) {
    return code.compute(Opcode.of(family, operand.kind()), operand, other.operand);
  }

  /** Brings a result that was computed at the register's width back into this scalar's type. */
  private Scalar fitted(Operand result) {
    if (type.size() >= Integer.BYTES) {
      return with(type, result);
    }
    return with(type == HALF ? FLOAT : INT, result).to(type);
  }
}
