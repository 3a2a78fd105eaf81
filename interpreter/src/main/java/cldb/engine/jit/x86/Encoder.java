package cldb.engine.jit.x86;

import java.util.Arrays;

/** Writes the bytes of instructions whose operands have their final places. */
final class Encoder {
  private static final int NO_INDEX = 4;
  private static final int STACK_POINTER = 4;
  private static final int BASE_POINTER = 5;

  private byte[] bytes = new byte[1 << 12];
  private int size;

  /** What a ModRM byte names: a register, memory, or a place in the code itself. */
  record Place(int register, int base, int index, int displacement) {
    private static final int NONE = -1;

    static Place of(int register) {
      return new Place(register, NONE, NONE, 0);
    }

    static Place memory(int base, int displacement) {
      return new Place(NONE, base, NONE, displacement);
    }

    static Place memory(int base, int index, int displacement) {
      return new Place(NONE, base, index, displacement);
    }

    static Place inCode(int offset) {
      return new Place(NONE, NONE, NONE, offset);
    }

    boolean isRegister() {
      return register != NONE;
    }

    /** The bits X and B of a prefix. */
    private int extensions() {
      return (index >= 8 ? 2 : 0) | (Math.max(register, base) >= 8 ? 1 : 0);
    }
  }

  int size() {
    return size;
  }

  byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  void put(int value) {
    if (size == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size);
    }
    bytes[size++] = (byte) value;
  }

  void put(long value, int count) {
    for (int at = 0; at < count; at++) {
      put((int) (value >> at * Byte.SIZE));
    }
  }

  /** Fills in a distance of so many bytes that ends at a place. */
  void patch(int end, int count, int destination) {
    for (int at = 0; at < count; at++) {
      bytes[end - count + at] = (byte) (destination - end >> at * Byte.SIZE);
    }
  }

  /** An instruction with a VEX prefix. {@code second} is 0 where it has no such operand. */
  void vector(
      Mnemonic mnemonic, boolean isWide, int first, int second, Place place, int immediate) {
    int prefix =
        mnemonic.prefix == 0 ? 0 : mnemonic.prefix == 0x66 ? 1 : mnemonic.prefix == 0xF3 ? 2 : 3;
    int last = (~second & 15) << 3 | (isWide ? 4 : 0) | prefix;
    int notR = first < 8 ? 0x80 : 0;
    if (mnemonic.map == 1 && !mnemonic.setsW && place.extensions() == 0) {
      put(0xC5);
      put(notR | last);
    } else {
      put(0xC4);
      put(notR | (~place.extensions() & 3) << 5 | mnemonic.map);
      put((mnemonic.setsW ? 0x80 : 0) | last);
    }
    put(mnemonic.opcode);
    boolean hasImmediate = immediate != MachineInstruction.NO_IMMEDIATE;
    operands(first, place, hasImmediate ? 1 : 0);
    if (hasImmediate) {
      put(immediate);
    }
  }

  void scalar(Mnemonic mnemonic, boolean isWide, int register, Place place) {
    if (mnemonic.prefix != 0) {
      put(mnemonic.prefix);
    }
    scalar(mnemonic.map == 0 ? mnemonic.opcode : 0x0F00 | mnemonic.opcode, isWide, register, place);
  }

  /** Always with a REX prefix, so that each register's low byte has a name. */
  void scalar(int opcode, boolean isWide, int register, Place place) {
    put(0x40 | (isWide ? 8 : 0) | (register >= 8 ? 4 : 0) | place.extensions());
    if (opcode > 0xFF) {
      put(opcode >> Byte.SIZE);
    }
    put(opcode);
    operands(register, place, 0);
  }

  /** The arithmetic or comparison with this digit. */
  void withImmediate(int digit, boolean isWide, Place place, int value) {
    boolean isShort = value == (byte) value;
    scalar(isShort ? 0x83 : 0x81, isWide, digit, place);
    put(value, isShort ? 1 : Integer.BYTES);
  }

  /** Leaves the flags as they are. */
  void constant(int register, long value) {
    boolean isShort = value >>> Integer.SIZE == 0;
    put(0x40 | (isShort ? 0 : 8) | register >> 3);
    put(0xB8 | register & 7);
    put(value, isShort ? Integer.BYTES : Long.BYTES);
  }

  private void operands(int register, Place place, int bytesAfter) {
    int field = (register & 7) << 3;
    if (place.isRegister()) {
      put(0xC0 | field | place.register & 7);
    } else if (place.base == Place.NONE) {
      put(field | BASE_POINTER);
      put(place.displacement - (size + Integer.BYTES + bytesAfter), Integer.BYTES);
    } else {
      int displacement = place.displacement;
      int mode =
          displacement == 0 && (place.base & 7) != BASE_POINTER
              ? 0
              : displacement == (byte) displacement ? 1 : 2;
      if (place.index != Place.NONE || (place.base & 7) == STACK_POINTER) {
        put(mode << 6 | field | STACK_POINTER);
        put((place.index == Place.NONE ? NO_INDEX : place.index & 7) << 3 | place.base & 7);
      } else {
        put(mode << 6 | field | place.base & 7);
      }
      put(displacement, mode == 2 ? Integer.BYTES : mode);
    }
  }
}
