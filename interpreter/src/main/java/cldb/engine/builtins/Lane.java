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
 * vector, nothing is promoted: results wrap or round to the lane's own type. Comparisons give the
 * {@code int} 0 or 1.
 */
record Lane(CodeBuilder code, ScalarType type, Operand operand) {
  static List<Operand> operands(List<Lane> lanes) {
    List<Operand> operands = new ArrayList<>();
    for (Lane lane : lanes) {
      operands.add(lane.operand);
    }
    return operands;
  }

  /** A constant of this lane's type. */
  Lane constant(long value) {
    return with(LONG, Constant.of(value)).to(type);
  }

  Lane constant(double value) {
    return with(DOUBLE, Constant.of(value)).to(type);
  }

  Lane with(ScalarType otherType, Operand other) {
    return new Lane(code, otherType, other);
  }

  /** The value after a C cast. */
  Lane to(ScalarType target) {
    return with(target, Conversions.convert(code, operand, type, target));
  }

  /** A half as a float, so that a formula rounds to half only at its end. */
  Lane precise() {
    return type == HALF ? to(FLOAT) : this;
  }

  /** The same bits as another type of the same size. */
  Lane as(ScalarType target) {
    if (type.isFloating() == target.isFloating()) {
      return to(target);
    }
    return type.isFloating()
        ? with(LaneTypes.unsigned(type), Conversions.toBits(code, operand, type)).to(target)
        : with(target, Conversions.fromBits(code, operand, target));
  }

  Lane asSigned() {
    return as(LaneTypes.signed(type));
  }

  Lane asUnsigned() {
    return as(LaneTypes.unsigned(type));
  }

  Lane plus(Lane other) {
    return fitted(compute("ADD", other));
  }

  Lane minus(Lane other) {
    return fitted(compute("SUB", other));
  }

  Lane times(Lane other) {
    return fitted(compute("MUL", other));
  }

  /** Floating-point division. */
  Lane over(Lane other) {
    return fitted(compute("DIV", other));
  }

  Lane negated() {
    return fitted(compute("NEG", this));
  }

  Lane and(Lane other) {
    return with(type, compute("AND", other));
  }

  Lane or(Lane other) {
    return with(type, compute("OR", other));
  }

  Lane xor(Lane other) {
    return with(type, compute("XOR", other));
  }

  Lane shiftedLeft(int count) {
    return shiftedLeft(with(INT, Constant.of(count)));
  }

  Lane shiftedLeft(Lane count) {
    return fitted(compute("SHL", count));
  }

  Lane shiftedRight(int count) {
    return shiftedRight(with(INT, Constant.of(count)));
  }

  Lane shiftedRight(Lane count) {
    return with(type, compute(type.isSigned() ? "SHR" : "USHR", count));
  }

  Lane equalTo(Lane other) {
    return with(INT, compute("EQ", other));
  }

  Lane differentFrom(Lane other) {
    return with(INT, compute("NE", other));
  }

  Lane lessThan(Lane other) {
    return with(INT, compute(isWideUnsigned() ? "ULT" : "LT", other));
  }

  Lane atMost(Lane other) {
    return with(INT, compute(isWideUnsigned() ? "ULE" : "LE", other));
  }

  Lane topBit() {
    Lane signed = asSigned();
    return signed.lessThan(signed.constant(0));
  }

  /** {@code this ? ifTrue : ifFalse}. */
  Lane choose(Lane ifTrue, Lane ifFalse) {
    if (operand instanceof Constant condition) {
      return condition.bits() != 0 ? ifTrue : ifFalse;
    }
    return with(ifTrue.type, code.select(operand, ifTrue.operand, ifFalse.operand));
  }

  /** Drops a NaN, as {@code fmin} does. */
  Lane min(Lane other) {
    return extreme("min", other);
  }

  Lane max(Lane other) {
    return extreme("max", other);
  }

  Lane clamp(Lane low, Lane high) {
    return max(low).min(high);
  }

  /** For an integer, only a signed one that is not the least. */
  Lane abs() {
    return invoke(Math.class, "abs");
  }

  /** Calls an operation on this lane and more, whose result has this lane's type. */
  Lane invoke(Class<?> owner, String method, Lane... more) {
    return invoke(type, owner, method, more);
  }

  Lane invoke(ScalarType result, Class<?> owner, String method, Lane... more) {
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

  private Lane extreme(String name, Lane other) {
    if (type.isFloating()) {
      return invoke(Extremes.class, "f".concat(name), other);
    }
    return isWideUnsigned()
        ? invoke(Extremes.class, "u".concat(name), other)
        : invoke(Math.class, name, other);
  }

  private Operand compute(String family, Lane other) {
    return code.compute(Opcode.of(family, operand.kind()), operand, other.operand);
  }

  /** Brings a result that was computed at the register's width back into this lane's type. */
  private Lane fitted(Operand result) {
    if (type.size() >= Integer.BYTES) {
      return with(type, result);
    }
    return with(type == HALF ? FLOAT : INT, result).to(type);
  }
}
