package cldb.engine.builtins.image;

import cldb.engine.bytecode.PerLaunch;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import org.jspecify.annotations.Nullable;

/** What kernels can ask about an image. A handle that was never set gives zeros. */
public final class ImageQueries {
  private ImageQueries() {}

  @PerLaunch
  public static int width(WorkItemContext item, long handle) {
    Image image = find(item, handle);
    return image == null ? 0 : image.width();
  }

  /** The width if the image has the {@link PlainLayout} with this ordinal, else 0. */
  @PerLaunch
  public static int plainWidth(WorkItemContext item, long handle, int layout) {
    Image image = find(item, handle);
    if (image == null) {
      return 0;
    }
    PlainLayout actual = PlainLayout.of(image);
    return actual != null && actual.ordinal() == layout ? image.width() : 0;
  }

  @PerLaunch
  public static int height(WorkItemContext item, long handle) {
    Image image = find(item, handle);
    return image == null ? 0 : image.height();
  }

  @PerLaunch
  public static int depth(WorkItemContext item, long handle) {
    Image image = find(item, handle);
    return image == null ? 0 : image.depth();
  }

  @PerLaunch
  public static long rowPitch(WorkItemContext item, long handle) {
    Image image = find(item, handle);
    return image == null ? 0 : image.rowPitch();
  }

  @PerLaunch
  public static long slicePitch(WorkItemContext item, long handle) {
    Image image = find(item, handle);
    return image == null ? 0 : image.slicePitch();
  }

  @PerLaunch
  public static int channelOrder(WorkItemContext item, long handle) {
    Image image = find(item, handle);
    return image == null ? 0 : image.channelOrder();
  }

  @PerLaunch
  public static int channelType(WorkItemContext item, long handle) {
    Image image = find(item, handle);
    return image == null ? 0 : image.channelType();
  }

  /** The image that a read or write is about to use; null after a fault. */
  static @Nullable Image image(WorkItemContext item, long handle) {
    Image image = find(item, handle);
    if (image == null) {
      item.fault(CheckKind.NULL_POINTER, () -> "use of an image that was never set");
    }
    return image;
  }

  private static @Nullable Image find(WorkItemContext item, long handle) {
    Allocation allocation = item.allocation(handle);
    return allocation == null ? null : allocation.image();
  }
}
