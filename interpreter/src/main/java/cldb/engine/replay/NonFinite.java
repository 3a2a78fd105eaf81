package cldb.engine.replay;

import cldb.engine.bytecode.Kind;

/** What a value can be that arithmetic passes on. */
enum NonFinite {
  NO,
  INFINITY,
  NAN;

  private static final long HALF_BITS = 0xFFFF;

  static NonFinite of(Kind kind, long bits) {
    return switch (kind) {
      case F32 -> of(Float.intBitsToFloat((int) bits));
      case F64 -> of(Double.longBitsToDouble(bits));
      case I32, I64 -> NO;
    };
  }

  /** An integer on one side of a conversion may hold the bits of a half, a float or a double. */
  static NonFinite ofConverted(Kind kind, long bits) {
    return switch (kind) {
      case I32 ->
          (bits & ~HALF_BITS) == 0 ? of(Float.float16ToFloat((short) bits)) : of(Kind.F32, bits);
      case I64 -> of(Kind.F64, bits);
      case F32, F64 -> of(kind, bits);
    };
  }

  private static NonFinite of(double value) {
    return Double.isNaN(value) ? NAN : Double.isInfinite(value) ? INFINITY : NO;
  }
}
