package cldb.engine.builtins.image;

import cldb.engine.builtins.image.Sampler.Addressing;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Image;

/**
 * The operations behind {@code read_imagef} and its kin. A read leaves its colour in the
 * work-item's scratch space, from which {@link #component} takes it.
 */
public final class ImageReads {
  /** What stands for the sampler in a read that has none. */
  public static final int NO_SAMPLER = 0;

  private ImageReads() {}

  /** The float that a normalized byte stands for. */
  public static float normalize(int level) {
    return Float.intBitsToFloat(Pixels.level(level));
  }

  public static int component(WorkItemContext item, int component) {
    return (int) item.scratch()[component];
  }

  public static void read(WorkItemContext item, long handle, int sampler, int x, int y, int z) {
    Image image = ImageQueries.image(item, handle);
    if (image == null) {
      clear(item);
    } else if (ImageBounds.contains(image, x, y, z)) {
      fetch(item, handle, image, x, y, z);
    } else {
      int layer = sampler != NO_SAMPLER && ImageBounds.isArray(image) ? layer(image, z) : z;
      readAddressed(item, handle, image, Sampler.addressing(sampler), x, y, layer);
    }
  }

  public static void read(
      WorkItemContext item, long handle, int sampler, float s, float t, float r) {
    Image image = ImageQueries.image(item, handle);
    if (image == null) {
      clear(item);
      return;
    }
    int dimensions = ImageBounds.dimensions(image);
    // An axis that is not filtered is given the centre of its pixel.
    float u = toPixels(sampler, s, image.width());
    float v = dimensions > 1 ? toPixels(sampler, t, image.height()) : 0.5f;
    float w = dimensions > 2 ? toPixels(sampler, r, image.depth()) : layer(image, r) + 0.5f;
    Addressing addressing = Sampler.addressing(sampler);
    boolean undefined =
        addressing == Addressing.NONE && !ImageBounds.contains(image, floor(u), floor(v), floor(w));
    if (!Sampler.isLinear(sampler) || undefined || ImageFormat.of(image).type().isInteger()) {
      readAddressed(item, handle, image, addressing, floor(u), floor(v), floor(w));
    } else {
      Addressing edges = addressing == Addressing.NONE ? Addressing.CLAMP_TO_EDGE : addressing;
      LinearFilter.read(item, handle, image, edges, u - 0.5f, v - 0.5f, w - 0.5f);
    }
  }

  /** The x, y and z of the pixel in which a position lies, which may be outside the image. */
  public static int[] nearest(Image image, int sampler, float s, float t, float r) {
    int dimensions = ImageBounds.dimensions(image);
    return new int[] {
      floor(toPixels(sampler, s, image.width())),
      dimensions > 1 ? floor(toPixels(sampler, t, image.height())) : 0,
      dimensions > 2 ? floor(toPixels(sampler, r, image.depth())) : layer(image, r)
    };
  }

  static void readAddressed(
      WorkItemContext item, long handle, Image image, Addressing addressing, int x, int y, int z) {
    int i = addressing.resolve(x, image.width());
    int j = addressing.resolve(y, image.height());
    int k = addressing.resolve(z, image.depth());
    if (ImageBounds.contains(image, i, j, k)) {
      fetch(item, handle, image, i, j, k);
    } else if (addressing == Addressing.CLAMP) {
      Pixels.set(item.scratch(), 0, 0, 0, ImageFormat.of(image).border(ChannelOrder.ALPHA));
    } else {
      ImageBounds.fault(item, handle, image, "read", x, y, z);
      clear(item);
    }
  }

  private static void fetch(WorkItemContext item, long handle, Image image, int x, int y, int z) {
    long address = item.read(handle + image.offsetOf(x, y, z), image.pixelSize(), 1);
    if (address == WorkItemContext.NO_ADDRESS) {
      clear(item);
    } else {
      Pixels.read(image, address, item.scratch());
    }
  }

  private static void clear(WorkItemContext item) {
    Pixels.set(item.scratch(), 0, 0, 0, 0);
  }

  private static float toPixels(int sampler, float coordinate, int size) {
    if (!Sampler.isNormalized(sampler)) {
      return coordinate;
    }
    return size
        * switch (Sampler.addressing(sampler)) {
          case REPEAT -> coordinate - (float) Math.floor(coordinate);
          case MIRRORED_REPEAT -> Math.abs(coordinate - 2 * (float) Math.rint(0.5f * coordinate));
          case NONE, CLAMP_TO_EDGE, CLAMP -> coordinate;
        };
  }

  private static int layer(Image image, float coordinate) {
    return Addressing.CLAMP_TO_EDGE.resolve((int) Math.rint(coordinate), image.depth());
  }

  private static int floor(float position) {
    return (int) Math.floor(position);
  }
}
