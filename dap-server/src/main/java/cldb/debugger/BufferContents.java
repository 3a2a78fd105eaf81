package cldb.debugger;

import cldb.engine.builtins.image.ChannelType;
import cldb.engine.memory.Image;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/**
 * The bytes behind a name, which are good until the run moves on.
 *
 * @param shape how many elements lie along each axis; empty for a single value
 */
public record BufferContents(Elements elements, List<Long> shape) {
  /** A buffer or an array. */
  public static BufferContents ofRow(Type element, MemorySegment bytes) {
    var elements = new Elements(element, bytes);
    return new BufferContents(elements, List.of(elements.count()));
  }

  /** An image's pixels as they are stored, without the padding of its rows. */
  public static BufferContents ofImage(Image image) {
    long row = (long) image.width() * image.pixelSize();
    long rows = (long) image.height() * image.depth();
    MemorySegment packed = MemorySegment.ofArray(new long[Math.toIntExact(row * rows / 8 + 1)]);
    for (long y = 0; y < rows; y++) {
      long from = image.offsetOf(0, (int) (y % image.height()), (int) (y / image.height()));
      MemorySegment.copy(image.pixels().segment(), from, packed, y * row, row);
    }
    List<Long> shape = List.of((long) image.depth(), (long) image.height(), (long) image.width());
    return new BufferContents(
        new Elements(pixelType(image), packed.asSlice(0, row * rows)),
        shape.subList(image.depth() > 1 ? 0 : 1, shape.size()));
  }

  private static Type pixelType(Image image) {
    ChannelType stored =
        Arrays.stream(ChannelType.values())
            .filter(type -> type.code() == image.channelType())
            .findFirst()
            .orElseThrow();
    ScalarType channel =
        switch (stored) {
          case FLOAT -> ScalarType.FLOAT;
          case HALF_FLOAT -> ScalarType.HALF;
          case SNORM_INT8, SIGNED_INT8 -> ScalarType.CHAR;
          case SNORM_INT16, SIGNED_INT16 -> ScalarType.SHORT;
          case SIGNED_INT32 -> ScalarType.INT;
          case UNORM_INT8, UNSIGNED_INT8 -> ScalarType.UCHAR;
          case UNORM_INT16, UNSIGNED_INT16 -> ScalarType.USHORT;
          default -> image.pixelSize() == Short.BYTES ? ScalarType.USHORT : ScalarType.UINT;
        };
    return channel.withComponents((int) (image.pixelSize() / channel.size()));
  }

  /** Whether it is a buffer, an array or an image. */
  public boolean hasElements() {
    return !shape.isEmpty();
  }
}
