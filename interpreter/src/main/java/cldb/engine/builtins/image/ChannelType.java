package cldb.engine.builtins.image;

import cldb.engine.bytecode.Cell;

/** How each channel of a pixel is stored. The names are OpenCL's without {@code CL_}. */
public enum ChannelType {
  SNORM_INT8(0x10D0, 1, true),
  SNORM_INT16(0x10D1, 2, true),
  UNORM_INT8(0x10D2, 1, false),
  UNORM_INT16(0x10D3, 2, false),
  UNORM_SHORT_565(0x10D4, 2, false, 5, 6, 5),
  UNORM_SHORT_555(0x10D5, 2, false, 5, 5, 5),
  UNORM_INT_101010(0x10D6, 4, false, 10, 10, 10),
  SIGNED_INT8(0x10D7, 1, true),
  SIGNED_INT16(0x10D8, 2, true),
  SIGNED_INT32(0x10D9, 4, true),
  UNSIGNED_INT8(0x10DA, 1, false),
  UNSIGNED_INT16(0x10DB, 2, false),
  UNSIGNED_INT32(0x10DC, 4, false),
  HALF_FLOAT(0x10DD, 2, true),
  FLOAT(0x10DE, 4, true);

  private final int code;
  private final int size;
  private final boolean signed;

  /** For a type that packs a whole pixel into one word: its channels' widths, highest first. */
  private final int[] packedWidths;

  ChannelType(int code, int size, boolean signed, int... packedWidths) {
    this.code = code;
    this.size = size;
    this.signed = signed;
    this.packedWidths = packedWidths;
  }

  /** The {@code cl_channel_type} value. */
  public int code() {
    return code;
  }

  /** The bytes of one channel, or of the whole pixel if the type is packed. */
  public int size() {
    return size;
  }

  public boolean isPacked() {
    return packedWidths.length > 0;
  }

  /** Whether kernels see integers ({@code read_imagei}, {@code read_imageui}) and not floats. */
  public boolean isInteger() {
    return code >= SIGNED_INT8.code && code <= UNSIGNED_INT32.code;
  }

  public boolean isSigned() {
    return signed;
  }

  /** How a word lies in memory: a channel, or the whole pixel if the type is packed. */
  public Cell cell() {
    return switch (size) {
      case 1 -> signed ? Cell.I8 : Cell.U8;
      case 2 -> signed ? Cell.I16 : Cell.U16;
      default -> Cell.I32;
    };
  }

  /** The bits of a channel, from the word that holds it. */
  int extract(int word, int channel) {
    return isPacked() ? (word >>> packedShift(channel)) & (int) largest(channel) : word;
  }

  /** For a half or a normalized integer. */
  float toFloat(int bits, int channel) {
    if (this == HALF_FLOAT) {
      return Float.float16ToFloat((short) bits);
    }
    return Math.max(-1, bits / (float) largest(channel));
  }

  int fromFloat(float value, int channel) {
    if (this == FLOAT) {
      return Float.floatToRawIntBits(value);
    }
    if (this == HALF_FLOAT) {
      return Float.floatToFloat16(value);
    }
    return saturate((long) Math.rint(value * (float) largest(channel)), channel);
  }

  int fromInteger(int value) {
    return saturate(signed ? value : Integer.toUnsignedLong(value), 0);
  }

  private int saturate(long value, int channel) {
    long largest = largest(channel);
    return (int) Math.max(signed ? ~largest : 0, Math.min(value, largest));
  }

  public long largest(int channel) {
    int bits = isPacked() ? packedWidths[channel] : size * Byte.SIZE;
    return (1L << (signed ? bits - 1 : bits)) - 1;
  }

  int packedShift(int channel) {
    int shift = 0;
    for (int later = channel + 1; later < packedWidths.length; later++) {
      shift += packedWidths[later];
    }
    return shift;
  }
}
