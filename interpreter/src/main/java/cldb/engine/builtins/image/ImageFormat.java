package cldb.engine.builtins.image;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import cldb.engine.bytecode.Cell;
import cldb.engine.memory.Image;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@code cl_image_format}, and the conversions between its pixels and the colours that kernels
 * see.
 *
 * <p>A colour is four 32-bit components: red, green, blue and alpha. They are integers if {@link
 * ChannelType#isInteger()}, and otherwise the bits of floats, just as in the {@code fill_color} of
 * {@code clEnqueueFillImage}.
 */
public record ImageFormat(ChannelOrder order, ChannelType type) {
  private static final int FIRST_ORDER = ChannelOrder.R.code();
  private static final int FIRST_TYPE = ChannelType.SNORM_INT8.code();
  private static final int ORDERS = ChannelOrder.ABGR.code() - FIRST_ORDER + 1;
  private static final int TYPES = ChannelType.FLOAT.code() - FIRST_TYPE + 1;
  private static final @Nullable ImageFormat[] BY_CODES = byCodes();

  /** Every format that cldb supports. Each can be both read and written, in any type of image. */
  public static List<ImageFormat> supported() {
    List<ImageFormat> formats = new ArrayList<>();
    for (ChannelOrder order : ChannelOrder.values()) {
      for (ChannelType type : ChannelType.values()) {
        if (goTogether(order, type)) {
          formats.add(new ImageFormat(order, type));
        }
      }
    }
    return formats;
  }

  /** The supported format with this {@code cl_channel_order} and {@code cl_channel_type}. */
  public static Optional<ImageFormat> of(int orderCode, int typeCode) {
    boolean known =
        Integer.compareUnsigned(orderCode - FIRST_ORDER, ORDERS) < 0
            && Integer.compareUnsigned(typeCode - FIRST_TYPE, TYPES) < 0;
    return Optional.ofNullable(known ? BY_CODES[index(orderCode, typeCode)] : null);
  }

  /** The format of an image, which only a supported one can have. */
  public static ImageFormat of(Image image) {
    return Objects.requireNonNull(BY_CODES[index(image.channelOrder(), image.channelType())]);
  }

  private static int index(int orderCode, int typeCode) {
    return (orderCode - FIRST_ORDER) * TYPES + (typeCode - FIRST_TYPE);
  }

  private static @Nullable ImageFormat[] byCodes() {
    @Nullable ImageFormat[] formats = new ImageFormat[ORDERS * TYPES];
    for (ImageFormat format : supported()) {
      formats[index(format.order.code(), format.type.code())] = format;
    }
    return formats;
  }

  private static boolean goTogether(ChannelOrder order, ChannelType type) {
    return switch (order) {
      case R, A, RG, RA, RGBA -> !type.isPacked();
      case RGB -> type.isPacked();
      case BGRA, ARGB, ABGR -> type.size() == 1;
      case INTENSITY, LUMINANCE -> !type.isPacked() && !type.isInteger();
      case DEPTH -> type == ChannelType.UNORM_INT16 || type == ChannelType.FLOAT;
      case SRGBA, SBGRA -> type == ChannelType.UNORM_INT8;
    };
  }

  /** The bytes of one pixel. */
  public int pixelSize() {
    return words() * type.size();
  }

  /** One component of the colour of the pixel at {@code offset}. */
  public int read(MemorySegment pixels, long offset, int component) {
    long at = offset + offsetOf(component);
    int word =
        switch (type.size()) {
          case 1 -> pixels.get(JAVA_BYTE, at) & (type.isSigned() ? -1 : 0xff);
          case 2 -> pixels.get(JAVA_SHORT_UNALIGNED, at) & (type.isSigned() ? -1 : 0xffff);
          default -> pixels.get(JAVA_INT_UNALIGNED, at);
        };
    return decode(word, component);
  }

  /** The same, at a checked address. */
  int read(long address, int component) {
    return decode((int) type.cell().read(address + offsetOf(component)), component);
  }

  /** Stores a colour in the pixel at {@code offset}, rounding and saturating. */
  public void write(MemorySegment pixels, long offset, int red, int green, int blue, int alpha) {
    for (int index = 0; index < words(); index++) {
      int word = encodeWord(index, red, green, blue, alpha);
      long at = offset + (long) index * type.size();
      switch (type.size()) {
        case 1 -> pixels.set(JAVA_BYTE, at, (byte) word);
        case 2 -> pixels.set(JAVA_SHORT_UNALIGNED, at, (short) word);
        default -> pixels.set(JAVA_INT_UNALIGNED, at, word);
      }
    }
  }

  /** The same, at a checked address. */
  void write(long address, int red, int green, int blue, int alpha) {
    Cell cell = type.cell();
    for (int index = 0; index < words(); index++) {
      cell.write(address + (long) index * type.size(), encodeWord(index, red, green, blue, alpha));
    }
  }

  /** One component of the colour outside the image, which is also that of a channel not stored. */
  public int border(int component) {
    if (component != ChannelOrder.ALPHA || order.channelOf(component) >= 0) {
      return 0;
    }
    return type.isInteger() ? 1 : Float.floatToRawIntBits(1);
  }

  private int words() {
    return type.isPacked() ? 1 : order.channels();
  }

  /** Where in a pixel the word lies that a component comes from; 0 if it needs none. */
  private int offsetOf(int component) {
    return type.isPacked() ? 0 : Math.max(0, order.channelOf(component)) * type.size();
  }

  private int decode(int word, int component) {
    int channel = order.channelOf(component);
    if (channel < 0) {
      return border(component);
    }
    if (type == ChannelType.FLOAT || type.isInteger()) {
      return word;
    }
    float value = type.toFloat(type.extract(word, channel), channel);
    return Float.floatToRawIntBits(isCurved(component) ? Srgb.toLinear(value) : value);
  }

  private int encodeWord(int index, int red, int green, int blue, int alpha) {
    if (type.isPacked()) {
      return encode(red, 0, 0) << type.packedShift(0)
          | encode(green, 1, 1) << type.packedShift(1)
          | encode(blue, 2, 2);
    }
    int component = order.componentOf(index);
    return encode(
        component == 0 ? red : component == 1 ? green : component == 2 ? blue : alpha,
        index,
        component);
  }

  private int encode(int bits, int channel, int component) {
    if (type.isInteger()) {
      return type.fromInteger(bits);
    }
    float value = Float.intBitsToFloat(bits);
    return type.fromFloat(isCurved(component) ? Srgb.fromLinear(value) : value, channel);
  }

  private boolean isCurved(int component) {
    return order.isSrgb() && component != ChannelOrder.ALPHA;
  }
}
