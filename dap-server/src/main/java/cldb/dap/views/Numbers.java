package cldb.dap.views;

import cldb.debugger.DebugException;
import cldb.debugger.StoppedLaunch.Buffer;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.VectorType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Elements of so many scalars. {@code stride} counts scalars, and is 4 for a 3-vector. */
record Numbers(ScalarType scalar, int channels, int stride) implements Layout {
  static final int CHANNEL_LIMIT = 64;

  private static final Pattern VECTOR_NAME = Pattern.compile("([a-z]+)(2|3|4|8|16)?");

  /** Empty for a buffer of structs, unions or arrays. */
  static Optional<Numbers> declaredBy(Buffer buffer) {
    Matcher name = VECTOR_NAME.matcher(buffer.elementType().replace("void", "uchar"));
    if (!name.matches()) {
      return Optional.empty();
    }
    int lanes = name.group(2) == null ? 1 : Integer.parseInt(name.group(2));
    return scalarNamed(name.group(1))
        .map(scalar -> new Numbers(scalar, lanes, lanes == 3 ? 4 : lanes));
  }

  /** What the user chose. It is packed, unless it is just what the buffer declares. */
  static Numbers chosen(Buffer buffer, String scalarName, int channels) {
    ScalarType scalar =
        scalarNamed(scalarName)
            .orElseThrow(
                () ->
                    new DebugException(
                        "'"
                            + scalarName
                            + "' is not a number; choose a type such as float, and how many"
                            + " channels an element has"));
    if (channels < 1 || channels > CHANNEL_LIMIT) {
      throw new DebugException(
          "an element has 1 to " + CHANNEL_LIMIT + " channels, not " + channels);
    }
    return declaredBy(buffer)
        .filter(declared -> declared.scalar == scalar && declared.channels == channels)
        .orElse(new Numbers(scalar, channels, channels));
  }

  private static Optional<ScalarType> scalarNamed(String name) {
    return Arrays.stream(ScalarType.values())
        .filter(scalar -> scalar.name().equalsIgnoreCase(name))
        .findFirst();
  }

  String scalarName() {
    return scalar.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public int elementBytes() {
    return (int) scalar.size() * stride;
  }

  @Override
  public long count(long bytes) {
    return bytes / elementBytes();
  }

  @Override
  public long offset(long index) {
    return index * elementBytes();
  }

  @Override
  public double value(MemorySegment bytes, long index, int channel) {
    long bits = bits(bytes, index, channel);
    return switch (scalar) {
      case HALF -> Float.float16ToFloat((short) bits);
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      case ULONG -> bits < 0 ? (double) bits + 0x1p64 : (double) bits;
      default -> (double) scalar.wrap(bits);
    };
  }

  @Override
  public String text(MemorySegment bytes, long index, int channel) {
    return switch (scalar) {
      case HALF, FLOAT -> Float.toString((float) value(bytes, index, channel));
      case DOUBLE -> Double.toString(value(bytes, index, channel));
      case ULONG -> Long.toUnsignedString(bits(bytes, index, channel));
      default -> Long.toString(scalar.wrap(bits(bytes, index, channel)));
    };
  }

  @Override
  public String channelName(int channel) {
    return channels == 1 ? "value" : VectorType.laneName(channel, channels);
  }

  private long bits(MemorySegment bytes, long index, int channel) {
    long at = offset(index) + channel * scalar.size();
    return switch ((int) scalar.size()) {
      case 1 -> bytes.get(ValueLayout.JAVA_BYTE, at);
      case 2 -> bytes.get(ValueLayout.JAVA_SHORT_UNALIGNED, at);
      case 4 -> bytes.get(ValueLayout.JAVA_INT_UNALIGNED, at);
      default -> bytes.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
    };
  }
}
