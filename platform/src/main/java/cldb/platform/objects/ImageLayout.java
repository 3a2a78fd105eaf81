package cldb.platform.objects;

import cldb.platform.executor.DeviceImageShape;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.Region;
import cldb.platform.log.LoggedArgument;
import cldb.platform.spec.ImageKind;
import org.jspecify.annotations.Nullable;

/**
 * The shape and format of an image, whose rows have gaps only if it lies over a buffer.
 *
 * @param height 1 for every 1-D image
 * @param depth the depth of a 3-D image, the layers of an array, and otherwise 1
 */
public record ImageLayout(
    ImageKind kind,
    int channelOrder,
    int channelType,
    int pixelSize,
    long width,
    long height,
    long depth,
    long rowPitch) {

  /** All its bytes. */
  public Region whole() {
    return region(0, 0, 0, width, height, depth);
  }

  /** The bytes of a box of pixels. */
  public Region region(long x, long y, long z, long columns, long rows, long slices) {
    return new Region(
        x * pixelSize, y, z, columns * pixelSize, rows, slices, rowPitch, rowPitch * height);
  }

  /** Its size, such as "640 x 480". */
  public String extent() {
    return width
        + (kind.hasHeight() ? " x " + height : "")
        + (kind.hasSlices() ? " x " + depth : "");
  }

  LoggedArgument.Pixels pixels() {
    Region all = whole();
    return new LoggedArgument.Pixels(
        kind.shape(),
        channelOrder,
        channelType,
        pixelSize,
        (int) width,
        (int) height,
        (int) depth,
        all.rowPitch(),
        all.slicePitch());
  }

  /** Its shape for a real device; {@code buffer} is what an {@code image1d_buffer_t} views. */
  public DeviceImageShape onDevice(@Nullable DeviceMemory buffer) {
    return new DeviceImageShape(
        kind.code(),
        channelOrder,
        channelType,
        width,
        height,
        kind.isArray() ? 1 : depth,
        kind.isArray() ? depth : 1,
        buffer);
  }
}
