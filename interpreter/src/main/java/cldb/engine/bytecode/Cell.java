package cldb.engine.bytecode;

import cldb.engine.memory.RawMemory;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;

/** How one component lies in memory. */
public enum Cell {
  I8(1, Kind.I32),
  U8(1, Kind.I32),
  I16(2, Kind.I32),
  U16(2, Kind.I32),
  I32(4, Kind.I32),
  I64(8, Kind.I64),
  F32(4, Kind.F32),
  F64(8, Kind.F64);

  private final int size;
  private final Kind kind;

  Cell(int size, Kind kind) {
    this.size = size;
    this.kind = kind;
  }

  /**
   * The cell of a type's components. That of a half holds its 16 bits; that of a struct, its
   * pointer.
   */
  public static Cell of(Type type) {
    if (!(type.componentType() instanceof ScalarType scalar)) {
      return I64;
    }
    return switch (scalar) {
      case CHAR -> I8;
      case BOOL, UCHAR -> U8;
      case SHORT -> I16;
      case USHORT, HALF -> U16;
      case INT, UINT -> I32;
      case LONG, ULONG -> I64;
      case FLOAT -> F32;
      case DOUBLE -> F64;
    };
  }

  public int size() {
    return size;
  }

  public Kind kind() {
    return kind;
  }

  /** The register bits of the cell at an address that has been checked. */
  public long read(long address) {
    return switch (this) {
      case I8 -> RawMemory.getByte(address);
      case U8 -> RawMemory.getByte(address) & 0xFF;
      case I16 -> RawMemory.getShort(address);
      case U16 -> RawMemory.getShort(address) & 0xFFFF;
      case I32, F32 -> RawMemory.getInt(address);
      case I64, F64 -> RawMemory.getLong(address);
    };
  }

  /** Stores register bits at an address that has been checked. */
  public void write(long address, long bits) {
    switch (this) {
      case I8, U8 -> RawMemory.putByte(address, (byte) bits);
      case I16, U16 -> RawMemory.putShort(address, (short) bits);
      case I32, F32 -> RawMemory.putInt(address, (int) bits);
      case I64, F64 -> RawMemory.putLong(address, bits);
    }
  }
}
