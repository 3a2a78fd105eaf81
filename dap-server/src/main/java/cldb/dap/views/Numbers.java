package cldb.dap.views;

import cldb.debugger.DebugException;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.platform.data.Elements;
import cldb.platform.data.Scalars;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Elements that are made of scalars: the components of a vector, or all that a struct holds.
 *
 * @param leftOut how many more an element has than are shown
 */
record Numbers(List<Channel> parts, long elementBytes, long leftOut) implements ElementFormat {
  private static final int CHANNEL_LIMIT = 64;
  private static final int STRUCT_LIMIT = 256;

  record Channel(String name, ScalarType type, long offset) {}

  static Numbers of(Type element) {
    var sample = new Elements(element, MemorySegment.NULL);
    long count = sample.layout().count();
    List<Channel> parts =
        LongStream.range(0, Math.min(count, STRUCT_LIMIT))
            .mapToObj(number -> channel(sample, number))
            .toList();
    return parts.isEmpty()
        ? of(ScalarType.UCHAR)
        : new Numbers(parts, sample.type().size(), count - parts.size());
  }

  private static Channel channel(Elements sample, long number) {
    String name = sample.selector(number).replaceFirst("^\\[0]\\.?", "");
    return new Channel(
        name.isEmpty() ? "value" : name, sample.typeOf(number), sample.offsetOf(number));
  }

  /** So many scalars with no padding, as the user has chosen. */
  static Numbers packed(String scalarName, int channels) {
    ScalarType scalar =
        Arrays.stream(ScalarType.values())
            .filter(type -> type.name().equalsIgnoreCase(scalarName))
            .findFirst()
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
    List<Channel> parts =
        IntStream.range(0, channels)
            .mapToObj(
                component ->
                    new Channel(
                        channels == 1 ? "value" : VectorType.componentName(component, channels),
                        scalar,
                        component * scalar.size()))
            .toList();
    return new Numbers(parts, channels * scalar.size(), 0);
  }

  @Override
  public int channels() {
    return parts.size();
  }

  @Override
  public long count(long bytes) {
    return bytes / elementBytes;
  }

  @Override
  public long offset(long index) {
    return index * elementBytes;
  }

  @Override
  public ScalarType type(int channel) {
    return parts.get(channel).type();
  }

  @Override
  public long bits(MemorySegment bytes, long index, int channel) {
    Channel part = parts.get(channel);
    long bits = Scalars.load(part.type(), bytes, offset(index) + part.offset());
    return part.type() == ScalarType.HALF
        ? Float.floatToRawIntBits(Float.float16ToFloat((short) bits))
        : bits;
  }

  @Override
  public String channelName(int channel) {
    return parts.get(channel).name();
  }
}
