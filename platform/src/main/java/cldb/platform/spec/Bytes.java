package cldb.platform.spec;

import cldb.frontend.source.ByteText;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Values as they lie in a host's memory. */
public final class Bytes {
  private Bytes() {}

  /** 32-bit values: {@code cl_uint} and the enumerations. */
  public static byte[] ints(int... values) {
    byte[] bytes = new byte[values.length * Integer.BYTES];
    wrap(bytes).asIntBuffer().put(values);
    return bytes;
  }

  /** 64-bit values: {@code cl_ulong} and the bit fields. */
  public static byte[] longs(long... values) {
    byte[] bytes = new byte[values.length * Long.BYTES];
    wrap(bytes).asLongBuffer().put(values);
    return bytes;
  }

  /**
   * Sizes, pointers or handles of so many bytes each. A size that does not fit becomes the largest.
   */
  public static byte[] words(int wordBytes, long... values) {
    return wordBytes == Long.BYTES
        ? longs(values)
        : ints(
            Arrays.stream(values)
                .mapToInt(value -> value >>> Integer.SIZE == 0 ? (int) value : -1)
                .toArray());
  }

  /** A {@code cl_bool}. */
  public static byte[] bool(boolean value) {
    return ints(value ? 1 : 0);
  }

  /** Text with a final NUL. */
  public static byte[] text(String text) {
    return ByteText.encode(text + '\0');
  }

  /** An unsigned number of up to 8 bytes. */
  public static long number(byte[] bytes) {
    return wrap(Arrays.copyOf(bytes, Long.BYTES)).getLong();
  }

  /** The inverse of {@link #longs}. */
  public static long[] numbers(byte[] bytes) {
    long[] values = new long[bytes.length / Long.BYTES];
    wrap(bytes).asLongBuffer().get(values);
    return values;
  }

  /** The inverse of {@link #words}. */
  public static long[] numbers(byte[] bytes, int wordBytes) {
    if (wordBytes == Long.BYTES) {
      return numbers(bytes);
    }
    long[] values = new long[bytes.length / Integer.BYTES];
    Arrays.setAll(values, i -> Integer.toUnsignedLong(wrap(bytes).getInt(i * Integer.BYTES)));
    return values;
  }

  /** The text before the first NUL. */
  public static String string(byte[] bytes) {
    String text = ByteText.decode(bytes);
    int end = text.indexOf('\0');
    return end < 0 ? text : text.substring(0, end);
  }

  /** A view in the host's byte order. */
  public static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }
}
