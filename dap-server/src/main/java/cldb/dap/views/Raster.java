package cldb.dap.views;

import cldb.frontend.types.ScalarType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A window on items that are laid out in rows of {@code width}. Each cell stands for {@code step}
 * by {@code step} items and shows the most notable, so one NaN among millions is still seen.
 *
 * @param low the least finite value in the window, alpha aside
 * @param counts how many items of the window have each {@link ItemMark}
 * @param values little-endian floats, {@code channels} for each cell, in base64
 * @param exact where a float cannot hold the values: the same as doubles, or as longs for a channel
 *     whose type is an integer
 * @param types of the channels, such as {@code ulong}
 * @param marks a byte for each cell, in base64
 * @param picks which item each cell shows, as the int {@code x + y * step}, in base64
 */
record Raster(
    long total,
    long width,
    Window window,
    int step,
    int columns,
    int rows,
    int channels,
    double low,
    double high,
    long[] counts,
    String values,
    @Nullable String exact,
    List<String> types,
    String marks,
    String picks) {
  /** The most cells along a side, which is about what a panel can show. */
  private static final int SIDE = 512;

  private static final int COLOUR_CHANNELS = 3;
  private static final int SHOWN_CHANNELS = 4;

  record Window(long x, long y, long width, long height) {
    private Window within(long columns, long rows) {
      long across = Math.clamp(width, 1, columns);
      long down = Math.clamp(height, 1, rows);
      return new Window(
          Math.clamp(x, 0, columns - across), Math.clamp(y, 0, rows - down), across, down);
    }
  }

  /** A width that makes a row of items about square, and is a power of two as work-groups are. */
  static long squareWidth(long count) {
    return Math.clamp(
        Long.highestOneBit((long) Math.sqrt(2.0 * count)),
        Math.clamp(count, 1, 16),
        Long.MAX_VALUE);
  }

  static Raster of(Items items, long width, @Nullable Window wanted) {
    long height = Math.max(Math.ceilDiv(items.count(), width), 1);
    Window window =
        Objects.requireNonNullElse(wanted, new Window(0, 0, width, height)).within(width, height);
    int step = Math.toIntExact(Math.ceilDiv(Math.max(window.width, window.height), SIDE));
    int columns = (int) Math.ceilDiv(window.width, step);
    int rows = (int) Math.ceilDiv(window.height, step);
    int channels = Math.min(items.channels(), SHOWN_CHANNELS);

    ByteBuffer values = ByteBuffer.allocate(columns * rows * channels * Float.BYTES);
    ByteBuffer picks = ByteBuffer.allocate(columns * rows * Integer.BYTES);
    List<ScalarType> types = IntStream.range(0, channels).mapToObj(items::type).toList();
    boolean fitsFloats =
        types.stream().allMatch(type -> type == ScalarType.FLOAT || type.size() < Float.BYTES);
    ByteBuffer exact = ByteBuffer.allocate(fitsFloats ? 0 : columns * rows * channels * Long.BYTES);
    exact.order(ByteOrder.LITTLE_ENDIAN);
    values.order(ByteOrder.LITTLE_ENDIAN);
    picks.order(ByteOrder.LITTLE_ENDIAN);
    byte[] marks = new byte[columns * rows];
    long[] counts = new long[ItemMark.values().length];
    var extremes = new ValueRange();
    for (long y = 0; y < window.height; y++) {
      long first = (window.y + y) * width + window.x;
      int rowStart = (int) (y / step) * columns;
      for (long x = 0; x < window.width && first + x < items.count(); x++) {
        ItemMark mark = items.mark(first + x);
        counts[mark.ordinal()]++;
        for (int channel = 0;
            mark != ItemMark.ABSENT && channel < Math.min(channels, COLOUR_CHANNELS);
            channel++) {
          extremes.add(items.value(first + x, channel));
        }
        int cell = rowStart + (int) (x / step);
        if (mark.ordinal() > marks[cell]) {
          marks[cell] = (byte) mark.ordinal();
          picks.putInt(cell * Integer.BYTES, (int) (x % step + y % step * step));
          for (int channel = 0; channel < channels; channel++) {
            int place = cell * channels + channel;
            values.putFloat(place * Float.BYTES, (float) items.value(first + x, channel));
            if (!fitsFloats) {
              exact.putLong(place * Long.BYTES, widened(items, first + x, channel));
            }
          }
        }
      }
    }
    Base64.Encoder base64 = Base64.getEncoder();
    return new Raster(
        items.count(),
        width,
        window,
        step,
        columns,
        rows,
        channels,
        Objects.requireNonNullElse(extremes.low(), 0.0),
        Objects.requireNonNullElse(extremes.high(), 0.0),
        counts,
        base64.encodeToString(values.array()),
        fitsFloats ? null : base64.encodeToString(exact.array()),
        types.stream().map(ScalarType::toString).toList(),
        base64.encodeToString(marks),
        base64.encodeToString(picks.array()));
  }

  private static long widened(Items items, long index, int channel) {
    ScalarType type = items.type(channel);
    return type.isFloating()
        ? Double.doubleToRawLongBits(items.value(index, channel))
        : type.wrap(items.bits(index, channel));
  }
}
