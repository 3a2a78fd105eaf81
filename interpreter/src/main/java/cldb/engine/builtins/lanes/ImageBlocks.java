package cldb.engine.builtins.lanes;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;

/** Where Intel's block reads and writes land in an image, whose columns they count in bytes. */
public final class ImageBlocks {
  private ImageBlocks() {}

  /** The offset of a byte. Beyond an edge, the pixel at that edge repeats. */
  public static long nearest(WorkItemContext item, long handle, int x, int y) {
    Allocation allocation = item.allocation(handle);
    Image image = allocation == null ? null : allocation.image();
    if (image == null) {
      return 0;
    }
    int column = Math.clamp(Math.floorDiv(x, image.pixelSize()), 0, image.width() - 1);
    int row = Math.clamp(y, 0, image.height() - 1);
    return image.offsetOf(column, row, 0) + Math.floorMod(x, image.pixelSize());
  }

  /** 1 if the image has this byte, else 0. A write beyond an edge is dropped. */
  public static int contains(WorkItemContext item, long handle, int x, int y) {
    Allocation allocation = item.allocation(handle);
    Image image = allocation == null ? null : allocation.image();
    boolean inside =
        image != null
            && x >= 0
            && x / image.pixelSize() < image.width()
            && y >= 0
            && y < image.height();
    return inside ? 1 : 0;
  }
}
