package cldb.engine.builtins.image;

import cldb.engine.memory.Image;
import cldb.engine.memory.RawMemory;

/**
 * Moves colours to and from pixels at checked addresses. Each {@link PlainLayout} has straight-line
 * code, which is several times faster than a loop over channels.
 */
final class Pixels {
  private static final int ONE = Float.floatToRawIntBits(1);

  /** The bits of the float that each normalized byte stands for. */
  private static final int[] BYTE_LEVELS = new int[1 << Byte.SIZE];

  static {
    for (int level = 0; level < BYTE_LEVELS.length; level++) {
      BYTE_LEVELS[level] = Float.floatToRawIntBits(ChannelType.UNORM_INT8.toFloat(level, 0));
    }
  }

  private Pixels() {}

  /** Puts a pixel's colour into the first components of an array. */
  static void read(Image image, long address, long[] colour) {
    PlainLayout layout = PlainLayout.of(image);
    if (layout == PlainLayout.WORDS) {
      set(
          colour,
          RawMemory.getInt(address),
          RawMemory.getInt(address + 4),
          RawMemory.getInt(address + 8),
          RawMemory.getInt(address + 12));
    } else if (layout == PlainLayout.RED_FLOAT) {
      set(colour, RawMemory.getInt(address), 0, 0, ONE);
    } else if (layout == PlainLayout.BYTES) {
      int bytes = RawMemory.getInt(address);
      set(colour, level(bytes), level(bytes >> 8), level(bytes >> 16), level(bytes >> 24));
    } else {
      ImageFormat format = ImageFormat.of(image);
      set(
          colour,
          format.read(address, 0),
          format.read(address, 1),
          format.read(address, 2),
          format.read(address, 3));
    }
  }

  static void write(Image image, long address, int red, int green, int blue, int alpha) {
    PlainLayout layout = PlainLayout.of(image);
    if (layout == PlainLayout.WORDS) {
      RawMemory.putInt(address, red);
      RawMemory.putInt(address + 4, green);
      RawMemory.putInt(address + 8, blue);
      RawMemory.putInt(address + 12, alpha);
    } else if (layout == PlainLayout.RED_FLOAT) {
      RawMemory.putInt(address, red);
    } else {
      ImageFormat.of(image).write(address, red, green, blue, alpha);
    }
  }

  static void set(long[] colour, int red, int green, int blue, int alpha) {
    colour[3] = alpha;
    colour[2] = blue;
    colour[1] = green;
    colour[0] = red;
  }

  static int level(int lowByte) {
    return BYTE_LEVELS[lowByte & 0xff];
  }
}
