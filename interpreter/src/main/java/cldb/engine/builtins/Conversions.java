package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.BOOL;
import static cldb.frontend.types.ScalarType.CHAR;
import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.SHORT;
import static cldb.frontend.types.ScalarType.UCHAR;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;
import static cldb.frontend.types.ScalarType.USHORT;

import cldb.engine.builtins.math.Halves;
import cldb.engine.builtins.math.Narrowing;
import cldb.engine.builtins.math.Rounding;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.frontend.types.ScalarType;

/** Emits conversions between scalar types, for casts and for the {@code convert_} functions. */
public final class Conversions {
  private Conversions() {}

  /** A C cast: toward zero to an integer, to nearest even to a floating type. */
  public static Operand convert(CodeBuilder code, Operand value, ScalarType from, ScalarType to) {
    if (from == to) {
      return value;
    }
    if (to == BOOL) {
      return code.compute(Opcode.of("NE", value.kind()), value, Constant.zero(value.kind()));
    }
    Scalar component = new Scalar(code, from, value);
    if (to.isFloating()) {
      return toFloating(component, to);
    }
    return from.isFloating() ? truncate(component, to) : resize(component, to);
  }

  /** The bits of a floating-point value, those of a half zero-extended. Integers stay the same. */
  public static Operand toBits(CodeBuilder code, Operand value, ScalarType type) {
    return switch (type) {
      case HALF ->
          value instanceof Constant known
              ? Constant.of(Halves.toBits(known.value().floatValue()))
              : code.invoke(Halves.class, "toBits", value);
      case FLOAT -> code.compute(Opcode.F32_TO_BITS, value);
      case DOUBLE -> code.compute(Opcode.F64_TO_BITS, value);
      default -> value;
    };
  }

  /** The counterpart of {@link #toBits}. A half takes the low 16 bits. */
  public static Operand fromBits(CodeBuilder code, Operand bits, ScalarType type) {
    return switch (type) {
      case HALF ->
          bits instanceof Constant known
              ? Constant.of(Halves.fromBits((int) known.bits()))
              : code.invoke(Halves.class, "fromBits", bits);
      case FLOAT -> code.compute(Opcode.F32_FROM_BITS, bits);
      case DOUBLE -> code.compute(Opcode.F64_FROM_BITS, bits);
      default -> bits;
    };
  }

  /** Converts to a floating type. */
  static Scalar round(Scalar x, ScalarType to, Rounding rounding) {
    boolean exact = x.type().size() < to.size() || x.type() == to;
    return exact || rounding == Rounding.NEAREST_EVEN ? x.to(to) : narrow(x, to, rounding);
  }

  /** Rounds a floating-point component to a whole number, unless a cast will do that anyway. */
  static Scalar toIntegral(Scalar x, Rounding rounding) {
    return switch (rounding) {
      case TOWARD_ZERO -> x;
      case NEAREST_EVEN -> x.to(DOUBLE).invoke(Math.class, "rint");
      case UP -> x.to(DOUBLE).invoke(Math.class, "ceil");
      case DOWN -> x.to(DOUBLE).invoke(Math.class, "floor");
    };
  }

  /** Converts to an integer type, giving its nearest value for one out of range, and 0 for NaN. */
  static Scalar saturate(Scalar x, ScalarType to) {
    // Casts to int, long and ulong saturate by themselves.
    Scalar value = x.type().isFloating() ? x.to(to == ULONG ? ULONG : carrier(to)) : x;
    if (ScalarTypes.least(value.type()) < ScalarTypes.least(to)) {
      value = value.max(value.constant(ScalarTypes.least(to)));
    }
    if (Long.compareUnsigned(ScalarTypes.greatest(value.type()), ScalarTypes.greatest(to)) > 0) {
      value = value.min(value.constant(ScalarTypes.greatest(to)));
    }
    boolean sameRegister = ScalarTypes.kind(to) == value.operand().kind();
    return sameRegister ? value.with(to, value.operand()) : value.to(to);
  }

  /** The signed type of a whole register that holds the values of an integer type. */
  private static ScalarType carrier(ScalarType type) {
    return type == UINT || type.size() == Long.BYTES ? LONG : INT;
  }

  private static Operand resize(Scalar x, ScalarType to) {
    CodeBuilder code = x.code();
    Operand value = x.operand();
    if (to.size() == Long.BYTES) {
      Opcode extend = x.type() == UINT ? Opcode.U32_TO_I64 : Opcode.I32_TO_I64;
      return value.kind() == Kind.I64 ? value : code.compute(extend, value);
    }
    Operand low = value.kind() == Kind.I64 ? code.compute(Opcode.I64_TO_I32, value) : value;
    if (x.type().size() < to.size() && (to.isSigned() || !x.type().isSigned())) {
      return low;
    }
    return switch (to) {
      case CHAR -> code.compute(Opcode.SIGN_EXTEND_8, low);
      case UCHAR -> code.compute(Opcode.ZERO_EXTEND_8, low);
      case SHORT -> code.compute(Opcode.SIGN_EXTEND_16, low);
      case USHORT -> code.compute(Opcode.ZERO_EXTEND_16, low);
      default -> low;
    };
  }

  private static Operand truncate(Scalar x, ScalarType to) {
    if (to == ULONG) {
      return x.to(DOUBLE).invoke(ULONG, Narrowing.class, "toUnsignedLong").operand();
    }
    ScalarType carrier = carrier(to);
    return x.with(carrier, changeKind(x, ScalarTypes.kind(carrier))).to(to).operand();
  }

  private static Operand toFloating(Scalar x, ScalarType to) {
    if (x.type() == ULONG || (x.type() == DOUBLE && to == HALF)) {
      return narrow(x, to, Rounding.NEAREST_EVEN).operand();
    }
    if (to == HALF) {
      // An integer that a float cannot hold exactly is far beyond the largest half.
      return roundToHalf(x.code(), x.to(FLOAT).operand());
    }
    return changeKind(x.type() == UINT ? x.to(LONG) : x, ScalarTypes.kind(to));
  }

  private static Operand roundToHalf(CodeBuilder code, Operand value) {
    return value instanceof Constant known
        ? Constant.of(Halves.round(known.value().floatValue()))
        : code.invoke(Halves.class, "round", value);
  }

  private static Operand changeKind(Scalar x, Kind to) {
    Kind from = x.operand().kind();
    return from == to
        ? x.operand()
        : x.code().compute(Opcode.of(from.name().concat("_TO"), to), x.operand());
  }

  private static Scalar narrow(Scalar x, ScalarType to, Rounding rounding) {
    Scalar mode = x.with(INT, Constant.of(rounding.ordinal()));
    boolean signed = x.type().isSigned();
    if (to == DOUBLE) {
      return x.invoke(to, Narrowing.class, signed ? "signedToDouble" : "unsignedToDouble", mode);
    }
    Scalar wide =
        x.operand().kind() == Kind.I64
            ? x.invoke(
                DOUBLE, Narrowing.class, signed ? "signedToStickyDouble" : "unsignedToStickyDouble")
            : x.to(DOUBLE);
    if (to == FLOAT && rounding == Rounding.NEAREST_EVEN) {
      return wide.to(FLOAT);
    }
    return wide.invoke(to, Narrowing.class, to == HALF ? "toHalf" : "toFloat", mode);
  }
}
