package cldb.engine.checks;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;

/**
 * The shadow of a value: zero if it is set, and else its origin's number, with a bit above it for
 * each byte that is set all the same. Shifts, masks and casts keep bytes apart, since that is how
 * {@code as_uint} and people pack components into a word. Any other operation unsets its whole
 * result.
 */
public final class UnsetValues {
  private static final int ORIGIN_BITS = 16;

  /** Takes the origin out of a shadow, which is also the shadow of a value with no set byte. */
  static final int ORIGIN = (1 << ORIGIN_BITS) - 1;

  private static final Opcode[] OPCODES = Opcode.values();

  private UnsetValues() {}

  /** The shadow of a shift, mask or extension: what the opcode does to a mask of the unset bits. */
  public static int through(int shadow, int opcode, long constant) {
    return shadow == UnsetOrigins.INITIALIZED ? shadow : apply(shadow, OPCODES[opcode], constant);
  }

  /** The shadow of a bitwise operation, whose result has a byte set where both operands do. */
  public static int merged(int first, int second) {
    if (first == UnsetOrigins.INITIALIZED || second == UnsetOrigins.INITIALIZED) {
      return first | second;
    }
    return first & (second | ORIGIN);
  }

  static boolean isPartlySet(int shadow) {
    return shadow > ORIGIN;
  }

  /** The origin of one byte of a value. */
  static int ofByte(int shadow, long index) {
    boolean isSet = index < Long.BYTES && (shadow >>> (ORIGIN_BITS + index) & 1) != 0;
    return isSet ? UnsetOrigins.INITIALIZED : shadow & ORIGIN;
  }

  /** The shadow of a value of this many bytes, from a mask of its unset bits. */
  static int of(int origin, long unsetBits, int size) {
    int setBytes = 0;
    for (int i = 0; i < size; i++) {
      setBytes |= (byte) (unsetBits >>> (i * Byte.SIZE)) == 0 ? 1 << i : 0;
    }
    return setBytes == (1 << size) - 1
        ? UnsetOrigins.INITIALIZED
        : setBytes << ORIGIN_BITS | origin;
  }

  private static int apply(int shadow, Opcode opcode, long constant) {
    long unset = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      unset |= ofByte(shadow, i) == UnsetOrigins.INITIALIZED ? 0 : 0xFFL << (i * Byte.SIZE);
    }
    long moved = opcode.apply(opcode.left() == Kind.I64 ? unset : (int) unset, constant);
    return of(shadow & ORIGIN, moved, opcode.result() == Kind.I64 ? Long.BYTES : Integer.BYTES);
  }
}
