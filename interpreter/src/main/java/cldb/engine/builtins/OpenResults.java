package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.BOOL;
import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Operand;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.OpenRanges;
import cldb.frontend.profile.DeviceArithmetic;
import cldb.frontend.types.ScalarType;

/** Emits the operations whose results OpenCL leaves to the device, as the played one has them. */
public final class OpenResults {
  private OpenResults() {}

  /** A cast that the source asks for. */
  public static Operand cast(CodeBuilder code, Operand value, ScalarType from, ScalarType to) {
    if (!from.isFloating() || to.isFloating() || to == BOOL) {
      return Conversions.convert(code, value, from, to);
    }
    boolean viaShort =
        code.arithmetic().outOfRange() == DeviceArithmetic.OutOfRange.PTX && to.size() == 1;
    Scalar x = new Scalar(code, from, value);
    noteConstant(x, to);
    return toInteger(x, from, viaShort ? ScalarType.integer(2, to.isSigned()) : to)
        .to(to)
        .operand();
  }

  /** The result of an integer division or remainder, given what the opcode made of it. */
  public static Operand divided(
      CodeBuilder code, ScalarType type, Operand dividend, Operand divisor, Operand result) {
    if (code.arithmetic().zeroDivisor() == DeviceArithmetic.ZeroDivisor.ZERO) {
      return result;
    }
    Scalar own = new Scalar(code, type, result);
    Scalar isZero = own.with(type, divisor).equalTo(own.constant(0));
    if (isZero.operand() instanceof Constant known && known.bits() == 0) {
      return result;
    }
    Scalar ones = own.constant(-1);
    if (type.size() == Long.BYTES) {
      Scalar word = own.constant(0xffffffffL);
      ones = own.with(ULONG, dividend).atMost(word).choose(word, ones);
    }
    return isZero.choose(ones, own).operand();
  }

  /** Converts a floating component, which was of the type {@code from} before it was rounded. */
  static Scalar toInteger(Scalar x, ScalarType from, ScalarType to) {
    return switch (x.code().arithmetic().outOfRange()) {
      case WRAP -> x.to(to);
      case SATURATE ->
          Conversions.saturate(
                  x, ScalarType.integer(Math.max(to.size(), Integer.BYTES), to.isSigned()))
              .to(to);
      case PTX -> saturated(x, from, to);
      case LEAST ->
          to == ULONG ? x.to(to) : orLeast(x, to == UINT || to == LONG ? LONG : INT).to(to);
    };
  }

  /** The same for the {@code _sat} functions, where NVIDIA's NaNs are not the specification's. */
  static Scalar saturated(Scalar x, ScalarType from, ScalarType to) {
    Scalar nearest = Conversions.saturate(x, to);
    if (x.code().arithmetic().outOfRange() != DeviceArithmetic.OutOfRange.PTX
        || (from != DOUBLE && to.size() < Long.BYTES)) {
      return nearest;
    }
    return x.equalTo(x).choose(nearest, nearest.constant(1L << to.bits() - 1));
  }

  /** A constant leaves no instruction for the portability check to find. */
  static void noteConstant(Scalar x, ScalarType to) {
    if (x.operand() instanceof Constant known
        && !OpenRanges.fits(known.value().doubleValue(), to)) {
      x.code().guard(Constant.of(1), CheckKind.PORTABILITY, OpenRanges.misfit(known.value(), to));
    }
  }

  static Scalar multiply24(Scalar a, Scalar b, boolean adds) {
    DeviceArithmetic.Narrowed narrowed = a.code().arithmetic().narrowed();
    return narrowed == DeviceArithmetic.Narrowed.BOTH
            || (narrowed == DeviceArithmetic.Narrowed.MUL24 && !adds)
        ? IntegerRows.low24(a).times(IntegerRows.low24(b))
        : a.times(b);
  }

  /** {@code a * b + c} in a built-in function, which is fused where the device fuses anything. */
  static Scalar multiplyAdd(Scalar a, Scalar b, Scalar c) {
    return a.code().arithmetic().fusing() == DeviceArithmetic.Fusing.NEVER || a.type() == HALF
        ? a.times(b).plus(c)
        : a.invoke(Math.class, "fma", b, c);
  }

  private static Scalar orLeast(Scalar x, ScalarType carrier) {
    Scalar nearest = x.to(carrier);
    Scalar exact = x.precise();
    return exact
        .lessThan(exact.constant(Math.scalb(1.0, carrier.bits() - 1)))
        .choose(nearest, nearest.constant(ScalarTypes.least(carrier)));
  }
}
