package cldb.engine.bytecode;

import static cldb.engine.bytecode.Kind.F32;
import static cldb.engine.bytecode.Kind.F64;
import static cldb.engine.bytecode.Kind.I32;
import static cldb.engine.bytecode.Kind.I64;

/**
 * The operations of a processor, which {@link #apply} defines. Everything else is an {@link
 * Operation}.
 *
 * <p>Comparisons give the I32 0 or 1; swap the operands for "greater". A shift count is an I32,
 * masked to the width. Integer division by zero gives zero. Conversion to an integer truncates and
 * saturates, and turns NaN into 0.
 */
public enum Opcode {
  ADD_I32(I32, I32, I32),
  SUB_I32(I32, I32, I32),
  MUL_I32(I32, I32, I32),
  DIV_I32(I32, I32, I32),
  REM_I32(I32, I32, I32),
  UDIV_I32(I32, I32, I32),
  UREM_I32(I32, I32, I32),
  AND_I32(I32, I32, I32),
  OR_I32(I32, I32, I32),
  XOR_I32(I32, I32, I32),
  SHL_I32(I32, I32, I32),
  SHR_I32(I32, I32, I32),
  USHR_I32(I32, I32, I32),
  NEG_I32(I32, I32),
  EQ_I32(I32, I32, I32),
  NE_I32(I32, I32, I32),
  LT_I32(I32, I32, I32),
  LE_I32(I32, I32, I32),
  ULT_I32(I32, I32, I32),
  ULE_I32(I32, I32, I32),

  ADD_I64(I64, I64, I64),
  SUB_I64(I64, I64, I64),
  MUL_I64(I64, I64, I64),
  DIV_I64(I64, I64, I64),
  REM_I64(I64, I64, I64),
  UDIV_I64(I64, I64, I64),
  UREM_I64(I64, I64, I64),
  AND_I64(I64, I64, I64),
  OR_I64(I64, I64, I64),
  XOR_I64(I64, I64, I64),
  SHL_I64(I64, I64, I32),
  SHR_I64(I64, I64, I32),
  USHR_I64(I64, I64, I32),
  NEG_I64(I64, I64),
  EQ_I64(I32, I64, I64),
  NE_I64(I32, I64, I64),
  LT_I64(I32, I64, I64),
  LE_I64(I32, I64, I64),
  ULT_I64(I32, I64, I64),
  ULE_I64(I32, I64, I64),

  ADD_F32(F32, F32, F32),
  SUB_F32(F32, F32, F32),
  MUL_F32(F32, F32, F32),
  DIV_F32(F32, F32, F32),
  NEG_F32(F32, F32),
  EQ_F32(I32, F32, F32),
  NE_F32(I32, F32, F32),
  LT_F32(I32, F32, F32),
  LE_F32(I32, F32, F32),

  ADD_F64(F64, F64, F64),
  SUB_F64(F64, F64, F64),
  MUL_F64(F64, F64, F64),
  DIV_F64(F64, F64, F64),
  NEG_F64(F64, F64),
  EQ_F64(I32, F64, F64),
  NE_F64(I32, F64, F64),
  LT_F64(I32, F64, F64),
  LE_F64(I32, F64, F64),

  SIGN_EXTEND_8(I32, I32),
  ZERO_EXTEND_8(I32, I32),
  SIGN_EXTEND_16(I32, I32),
  ZERO_EXTEND_16(I32, I32),
  I32_TO_I64(I64, I32),
  U32_TO_I64(I64, I32),
  I64_TO_I32(I32, I64),
  I32_TO_F32(F32, I32),
  I32_TO_F64(F64, I32),
  I64_TO_F32(F32, I64),
  I64_TO_F64(F64, I64),
  F32_TO_I32(I32, F32),
  F32_TO_I64(I64, F32),
  F32_TO_F64(F64, F32),
  F64_TO_I32(I32, F64),
  F64_TO_I64(I64, F64),
  F64_TO_F32(F32, F64),
  F32_TO_BITS(I32, F32),
  F32_FROM_BITS(F32, I32),
  F64_TO_BITS(I64, F64),
  F64_FROM_BITS(F64, I64);

  private final String family = name().substring(0, name().indexOf('_'));
  private final Kind result;
  private final Kind left;
  private final Kind right;
  private final boolean unary;

  Opcode(Kind result, Kind left, Kind right) {
    this.result = result;
    this.left = left;
    this.right = right;
    this.unary = false;
  }

  Opcode(Kind result, Kind operand) {
    this.result = result;
    this.left = operand;
    this.right = operand;
    this.unary = true;
  }

  /** The opcode of a family for a kind, as in {@code of("ADD", F32)}. */
  public static Opcode of(String family, Kind kind) {
    return valueOf(family + "_" + kind);
  }

  /** Its name up to the first kind, as in "ADD". */
  public String family() {
    return family;
  }

  public Kind result() {
    return result;
  }

  public Kind left() {
    return left;
  }

  public Kind right() {
    return right;
  }

  public boolean isUnary() {
    return unary;
  }

  /** The result's bits for the operands' bits. A unary opcode ignores {@code b}. */
  public long apply(long a, long b) {
    return switch (this) {
      case ADD_I32 -> (int) (a + b);
      case SUB_I32 -> (int) (a - b);
      case MUL_I32 -> (int) (a * b);
      case DIV_I32 -> Division.divide((int) a, (int) b);
      case REM_I32 -> Division.remainder((int) a, (int) b);
      case UDIV_I32 -> Division.divideUnsigned((int) a, (int) b);
      case UREM_I32 -> Division.remainderUnsigned((int) a, (int) b);
      case AND_I32, AND_I64 -> a & b;
      case OR_I32, OR_I64 -> a | b;
      case XOR_I32, XOR_I64 -> a ^ b;
      case SHL_I32 -> (int) (a << (b & 31));
      case SHR_I32 -> (int) a >> (int) b;
      case USHR_I32 -> (int) a >>> (int) b;
      case NEG_I32 -> (int) -a;
      case EQ_I32, EQ_I64 -> truth(a == b);
      case NE_I32, NE_I64 -> truth(a != b);
      case LT_I32, LT_I64 -> truth(a < b);
      case LE_I32, LE_I64 -> truth(a <= b);
      case ULT_I32, ULT_I64 -> truth(Long.compareUnsigned(a, b) < 0);
      case ULE_I32, ULE_I64 -> truth(Long.compareUnsigned(a, b) <= 0);
      case ADD_I64 -> a + b;
      case SUB_I64 -> a - b;
      case MUL_I64 -> a * b;
      case DIV_I64 -> Division.divide(a, b);
      case REM_I64 -> Division.remainder(a, b);
      case UDIV_I64 -> Division.divideUnsigned(a, b);
      case UREM_I64 -> Division.remainderUnsigned(a, b);
      case SHL_I64 -> a << b;
      case SHR_I64 -> a >> b;
      case USHR_I64 -> a >>> b;
      case NEG_I64 -> -a;
      case ADD_F32 -> bits(single(a) + single(b));
      case SUB_F32 -> bits(single(a) - single(b));
      case MUL_F32 -> bits(single(a) * single(b));
      case DIV_F32 -> bits(single(a) / single(b));
      case NEG_F32 -> bits(-single(a));
      case EQ_F32 -> truth(single(a) == single(b));
      case NE_F32 -> truth(single(a) != single(b));
      case LT_F32 -> truth(single(a) < single(b));
      case LE_F32 -> truth(single(a) <= single(b));
      case ADD_F64 -> bits(wide(a) + wide(b));
      case SUB_F64 -> bits(wide(a) - wide(b));
      case MUL_F64 -> bits(wide(a) * wide(b));
      case DIV_F64 -> bits(wide(a) / wide(b));
      case NEG_F64 -> bits(-wide(a));
      case EQ_F64 -> truth(wide(a) == wide(b));
      case NE_F64 -> truth(wide(a) != wide(b));
      case LT_F64 -> truth(wide(a) < wide(b));
      case LE_F64 -> truth(wide(a) <= wide(b));
      case SIGN_EXTEND_8 -> (byte) a;
      case ZERO_EXTEND_8 -> a & 0xFF;
      case SIGN_EXTEND_16 -> (short) a;
      case ZERO_EXTEND_16 -> a & 0xFFFF;
      case U32_TO_I64 -> a & 0xFFFF_FFFFL;
      case I64_TO_I32 -> (int) a;
      case I32_TO_F32, I64_TO_F32 -> bits((float) a);
      case I32_TO_F64, I64_TO_F64 -> bits((double) a);
      case F32_TO_I32 -> (int) single(a);
      case F32_TO_I64 -> (long) single(a);
      case F32_TO_F64 -> bits((double) single(a));
      case F64_TO_I32 -> (int) wide(a);
      case F64_TO_I64 -> (long) wide(a);
      case F64_TO_F32 -> bits((float) wide(a));
      case I32_TO_I64, F32_TO_BITS, F32_FROM_BITS, F64_TO_BITS, F64_FROM_BITS -> a;
    };
  }

  private static long truth(boolean holds) {
    return holds ? 1 : 0;
  }

  private static float single(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static double wide(long bits) {
    return Double.longBitsToDouble(bits);
  }

  private static long bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
