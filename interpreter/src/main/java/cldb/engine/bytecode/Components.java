package cldb.engine.bytecode;

import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Turns a scalar, vector or pointer from its bytes in memory into register bits, and back. */
public final class Components {
  private Components() {}

  public static long[] fromBytes(Type type, byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    long[] components = new long[type.components()];
    for (int component = 0; component < components.length; component++) {
      components[component] =
          type.componentType() == ScalarType.HALF
              ? Float.floatToRawIntBits(Float.float16ToFloat(buffer.getShort()))
              : switch (Cell.of(type)) {
                case I8 -> buffer.get();
                case U8 -> buffer.get() & 0xFF;
                case I16 -> buffer.getShort();
                case U16 -> buffer.getShort() & 0xFFFF;
                case I32, F32 -> buffer.getInt();
                case I64, F64 -> buffer.getLong();
              };
    }
    return components;
  }

  public static byte[] toBytes(Type type, long[] components) {
    ByteBuffer buffer = ByteBuffer.allocate((int) type.size()).order(ByteOrder.LITTLE_ENDIAN);
    for (long component : components) {
      long bits =
          type.componentType() == ScalarType.HALF
              ? Float.floatToFloat16(Float.intBitsToFloat((int) component))
              : component;
      switch (Cell.of(type)) {
        case I8, U8 -> buffer.put((byte) bits);
        case I16, U16 -> buffer.putShort((short) bits);
        case I32, F32 -> buffer.putInt((int) bits);
        case I64, F64 -> buffer.putLong(bits);
      }
    }
    return buffer.array();
  }
}
