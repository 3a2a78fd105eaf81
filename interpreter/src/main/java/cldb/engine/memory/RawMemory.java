package cldb.engine.memory;

import jdk.internal.misc.Unsafe;

/**
 * Unchecked access to addresses that the engine has checked. A MemorySegment would check each
 * access a second time, and costs far more until HotSpot has compiled its callers.
 */
public final class RawMemory {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private static final long FIRST_BYTE = offsetOfFirstByte();

  private RawMemory() {}

  /** The constant is an int in Java 24 and a long in 25, so compiled code could name only one. */
  private static long offsetOfFirstByte() {
    try {
      return Unsafe.class.getField("ARRAY_BYTE_BASE_OFFSET").getLong(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java has no offset of arrays", e);
    }
  }

  public static long allocate(long size) {
    try {
      return UNSAFE.allocateMemory(size);
    } catch (OutOfMemoryError e) {
      throw new ResourceException("there is not enough memory for " + size + " bytes");
    }
  }

  static void free(long address) {
    UNSAFE.freeMemory(address);
  }

  public static byte getByte(long address) {
    return UNSAFE.getByte(null, address);
  }

  public static short getShort(long address) {
    return UNSAFE.getShort(null, address);
  }

  public static int getInt(long address) {
    return UNSAFE.getInt(null, address);
  }

  public static long getLong(long address) {
    return UNSAFE.getLong(null, address);
  }

  public static float getFloat(long address) {
    return UNSAFE.getFloat(null, address);
  }

  public static void putByte(long address, byte value) {
    UNSAFE.putByte(null, address, value);
  }

  public static void putShort(long address, short value) {
    UNSAFE.putShort(null, address, value);
  }

  public static void putInt(long address, int value) {
    UNSAFE.putInt(null, address, value);
  }

  public static void putLong(long address, long value) {
    UNSAFE.putLong(null, address, value);
  }

  public static int getIntVolatile(long address) {
    return UNSAFE.getIntVolatile(null, address);
  }

  public static long getLongVolatile(long address) {
    return UNSAFE.getLongVolatile(null, address);
  }

  public static int getAndAddInt(long address, int value) {
    return UNSAFE.getAndAddInt(null, address, value);
  }

  public static boolean compareAndSetInt(long address, int expected, int value) {
    return UNSAFE.compareAndSetInt(null, address, expected, value);
  }

  public static boolean compareAndSetLong(long address, long expected, long value) {
    return UNSAFE.compareAndSetLong(null, address, expected, value);
  }

  /** The ranges may overlap. */
  public static void copy(long from, long to, long size) {
    UNSAFE.copyMemory(from, to, size);
  }

  public static void fill(long address, long size, byte value) {
    UNSAFE.setMemory(address, size, value);
  }

  public static byte[] getBytes(long address, int size) {
    byte[] bytes = new byte[size];
    UNSAFE.copyMemory(null, address, bytes, FIRST_BYTE, size);
    return bytes;
  }

  public static void putBytes(long address, byte[] bytes) {
    UNSAFE.copyMemory(bytes, FIRST_BYTE, null, address, bytes.length);
  }
}
