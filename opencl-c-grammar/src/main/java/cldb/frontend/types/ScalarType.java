package cldb.frontend.types;

import java.util.Locale;

/** The numbers, in order of conversion rank. {@code size_t} is {@link #ULONG}. */
public enum ScalarType implements Type {
  BOOL(1),
  CHAR(1),
  UCHAR(1),
  SHORT(2),
  USHORT(2),
  INT(4),
  UINT(4),
  LONG(8),
  ULONG(8),
  HALF(2),
  FLOAT(4),
  DOUBLE(8);

  private final int bytes;
  private final String spelling = name().toLowerCase(Locale.ROOT);

  ScalarType(int bytes) {
    this.bytes = bytes;
  }

  /** The integer type of 1, 2, 4 or 8 bytes. */
  public static ScalarType integer(long bytes, boolean signed) {
    return switch ((int) bytes) {
      case 1 -> signed ? CHAR : UCHAR;
      case 2 -> signed ? SHORT : USHORT;
      case 4 -> signed ? INT : UINT;
      case 8 -> signed ? LONG : ULONG;
      default -> throw new IllegalArgumentException("no integer has " + bytes + " bytes");
    };
  }

  @Override
  public long size() {
    return bytes;
  }

  @Override
  public int alignment() {
    return bytes;
  }

  public int bits() {
    return bytes * Byte.SIZE;
  }

  public boolean isFloating() {
    return this == HALF || this == FLOAT || this == DOUBLE;
  }

  /** True for {@code bool} too. */
  public boolean isInteger() {
    return !isFloating();
  }

  /** Whether this is a signed integer. */
  public boolean isSigned() {
    return this == CHAR || this == SHORT || this == INT || this == LONG;
  }

  /** Converts an integer to this integer type, and extends it to 64 bits by this type's sign. */
  public long wrap(long value) {
    if (this == BOOL) {
      return value == 0 ? 0 : 1;
    }
    int unused = Long.SIZE - bits();
    return isSigned() ? value << unused >> unused : value << unused >>> unused;
  }

  /** A vector of this type, or this type for one component. */
  public Type withComponents(int components) {
    return components == 1 ? this : new VectorType(this, components);
  }

  @Override
  public String toString() {
    return spelling;
  }
}
