package cldb.engine.builtins.image;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import org.jspecify.annotations.Nullable;

/** The operations behind {@code get_image_width} and its kin. */
public final class ImageQueries {
  private ImageQueries() {}

  public static int width(WorkItemContext item, long handle) {
    Image image = image(item, handle);
    return image == null ? 0 : image.width();
  }

  public static int height(WorkItemContext item, long handle) {
    Image image = image(item, handle);
    return image == null ? 0 : image.height();
  }

  public static int depth(WorkItemContext item, long handle) {
    Image image = image(item, handle);
    return image == null ? 0 : image.depth();
  }

  public static int channelOrder(WorkItemContext item, long handle) {
    Image image = image(item, handle);
    return image == null ? 0 : image.channelOrder();
  }

  public static int channelType(WorkItemContext item, long handle) {
    Image image = image(item, handle);
    return image == null ? 0 : image.channelType();
  }

  /** Null after a fault. */
  static @Nullable Image image(WorkItemContext item, long handle) {
    Allocation allocation = item.allocation(handle);
    Image image = allocation == null ? null : allocation.image();
    if (image == null) {
      item.fault(CheckKind.NULL_POINTER, () -> "use of an image that was never set");
    }
    return image;
  }
}
