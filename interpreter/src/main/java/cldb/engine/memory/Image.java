package cldb.engine.memory;

/**
 * Pixels in a buffer. Pixel (x, y, z) begins at {@code x * pixelSize + y * rowPitch + z *
 * slicePitch}, where z is the depth or the layer, in a 1-D array too. Sizes that a shape lacks are
 * 1.
 *
 * @param channelOrder the API's {@code CL_RGBA} and the like, which equal OpenCL C's {@code CLK_*}
 * @param channelType the API's {@code CL_UNORM_INT8} and the like
 * @param depth the depth of a 3-D image, or the number of layers of an array
 */
public record Image(
    Buffer pixels,
    Shape shape,
    int channelOrder,
    int channelType,
    int pixelSize,
    int width,
    int height,
    int depth,
    long rowPitch,
    long slicePitch) {

  /** The API's image types. */
  public enum Shape {
    IMAGE_1D,
    IMAGE_1D_BUFFER,
    IMAGE_1D_ARRAY,
    IMAGE_2D,
    IMAGE_2D_ARRAY,
    IMAGE_3D
  }

  /** Whether its rows are further apart than they are long, as they may be over a buffer. */
  public boolean hasGaps() {
    return rowPitch != (long) width * pixelSize;
  }

  public long offsetOf(int x, int y, int z) {
    return (long) x * pixelSize + y * rowPitch + z * slicePitch;
  }
}
