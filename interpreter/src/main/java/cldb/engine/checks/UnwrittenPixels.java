package cldb.engine.checks;

import cldb.engine.builtins.image.ImageBounds;
import cldb.engine.builtins.image.ImageReads;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import org.jspecify.annotations.Nullable;

/** What the check for uninitialized values calls where an image is used with no load or store. */
public final class UnwrittenPixels {
  /** The component of the scratch space that takes a pixel's origin along, beside its colour. */
  private static final int ORIGIN_COMPONENT = 1023;

  private UnwrittenPixels() {}

  public static void readAt(WorkItemContext item, long handle, int x, int y, int z) {
    Image image = imageOf(item, handle);
    item.scratch()[ORIGIN_COMPONENT] =
        image != null && ImageBounds.contains(image, x, y, z)
            ? UninitializedOperations.originAt(
                item, handle + image.offsetOf(x, y, z), image.pixelSize())
            : UnsetOrigins.INITIALIZED;
  }

  /** Of the pixels that a filter mixes, it looks at the nearest. */
  public static void readNear(
      WorkItemContext item, long handle, int sampler, float s, float t, float r) {
    Image image = imageOf(item, handle);
    int[] pixel = image == null ? new int[3] : ImageReads.nearest(image, sampler, s, t, r);
    readAt(item, handle, pixel[0], pixel[1], pixel[2]);
  }

  /** The origin of the latest read. */
  public static int origin(WorkItemContext item) {
    return (int) item.scratch()[ORIGIN_COMPONENT];
  }

  public static void write(WorkItemContext item, long handle, int x, int y, int z) {
    Image image = imageOf(item, handle);
    if (image != null && ImageBounds.contains(image, x, y, z)) {
      long pointer = handle + image.offsetOf(x, y, z);
      UninitializedOperations.mark(item, pointer, image.pixelSize(), UnsetOrigins.INITIALIZED);
    }
  }

  private static @Nullable Image imageOf(WorkItemContext item, long handle) {
    Allocation allocation = item.allocation(handle);
    return allocation == null ? null : allocation.image();
  }
}
