package cldb.engine.builtins.image;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Image;

/** The operation behind {@code write_imagef} and its kin. */
public final class ImageWrites {
  private ImageWrites() {}

  /** The colour is as {@link ImageFormat} describes it. */
  public static void write(
      WorkItemContext item, long handle, int x, int y, int z, int r, int g, int b, int a) {
    Image image = ImageQueries.image(item, handle);
    if (image == null) {
      return;
    }
    if (!ImageBounds.contains(image, x, y, z)) {
      ImageBounds.fault(item, handle, image, "write", x, y, z);
      return;
    }
    long address = item.write(handle + image.offsetOf(x, y, z), image.pixelSize(), 1);
    if (address != WorkItemContext.NO_ADDRESS) {
      Pixels.write(image, address, r, g, b, a);
    }
  }
}
