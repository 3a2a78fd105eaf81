package cldb.engine.builtins.image;

import cldb.engine.builtins.image.Sampler.Addressing;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Image;
import cldb.engine.memory.RawMemory;

/** Weighs the pixels around a point. One of no weight does not count, so its NaN does no harm. */
final class LinearFilter {
  private LinearFilter() {}

  /** The point is in pixels, from the centre of the first. The colour goes to the scratch space. */
  static void read(
      WorkItemContext item, long handle, Image image, Addressing edges, float u, float v, float w) {
    float left = (float) Math.floor(u);
    float top = (float) Math.floor(v);
    float front = (float) Math.floor(w);
    int x = (int) left;
    int y = (int) top;
    int z = (int) front;
    PlainLayout layout = PlainLayout.of(image);
    if (layout != null
        && w == front
        && ImageBounds.contains(image, x, y, z)
        && ImageBounds.contains(image, x + 1, y + 1, z)) {
      readInterior(item, handle + image.offsetOf(x, y, z), image, layout, u - left, v - top);
      return;
    }
    long[] colour = item.scratch();
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 0;
    for (int corner = 0; corner < 1 << ImageBounds.dimensions(image); corner++) {
      int dx = corner & 1;
      int dy = corner >> 1 & 1;
      int dz = corner >> 2;
      float weight = weight(u - left, dx) * weight(v - top, dy) * weight(w - front, dz);
      if (weight != 0) {
        ImageReads.readAddressed(item, handle, image, edges, x + dx, y + dy, z + dz);
        red += weight * Float.intBitsToFloat((int) colour[0]);
        green += weight * Float.intBitsToFloat((int) colour[1]);
        blue += weight * Float.intBitsToFloat((int) colour[2]);
        alpha += weight * Float.intBitsToFloat((int) colour[3]);
      }
    }
    Pixels.set(colour, bits(red), bits(green), bits(blue), bits(alpha));
  }

  private static float weight(float fraction, int side) {
    return side == 0 ? 1 - fraction : fraction;
  }

  /** The common case: a square of four pixels that all exist. */
  private static void readInterior(
      WorkItemContext item, long corner, Image image, PlainLayout layout, float a, float b) {
    long upper = item.read(corner, 2L * image.pixelSize(), 1);
    long lower = item.read(corner + image.rowPitch(), 2L * image.pixelSize(), 1);
    if (upper == WorkItemContext.NO_ADDRESS || lower == WorkItemContext.NO_ADDRESS) {
      Pixels.set(item.scratch(), 0, 0, 0, 0);
      return;
    }
    int red = blend(layout, upper, lower, 0, a, b);
    if (layout == PlainLayout.RED_FLOAT) {
      Pixels.set(item.scratch(), red, 0, 0, bits(1));
    } else {
      Pixels.set(
          item.scratch(),
          red,
          blend(layout, upper, lower, 1, a, b),
          blend(layout, upper, lower, 2, a, b),
          blend(layout, upper, lower, 3, a, b));
    }
  }

  private static int blend(
      PlainLayout layout, long upper, long lower, int channel, float a, float b) {
    int right = layout.channels() + channel;
    return bits(
        mix(
            mix(channel(layout, upper, channel), channel(layout, upper, right), a),
            mix(channel(layout, lower, channel), channel(layout, lower, right), a),
            b));
  }

  private static float channel(PlainLayout layout, long row, long index) {
    return layout == PlainLayout.BYTES
        ? ImageReads.normalize(RawMemory.getByte(row + index))
        : RawMemory.getFloat(row + index * Float.BYTES);
  }

  private static float mix(float near, float far, float fraction) {
    return fraction == 0 ? near : (1 - fraction) * near + fraction * far;
  }

  private static int bits(float value) {
    return Float.floatToIntBits(value);
  }
}
