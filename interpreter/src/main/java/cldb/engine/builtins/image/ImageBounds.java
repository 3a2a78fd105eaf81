package cldb.engine.builtins.image;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Image;
import java.util.Objects;

/** Which pixels an image has, and the fault for one that it lacks. */
public final class ImageBounds {
  private ImageBounds() {}

  public static boolean contains(Image image, int x, int y, int z) {
    return Integer.compareUnsigned(x, image.width()) < 0
        && Integer.compareUnsigned(y, image.height()) < 0
        && Integer.compareUnsigned(z, image.depth()) < 0;
  }

  /** The dimensions of the image, or of each layer of an array. */
  public static int dimensions(Image image) {
    return switch (image.shape()) {
      case IMAGE_1D, IMAGE_1D_BUFFER, IMAGE_1D_ARRAY -> 1;
      case IMAGE_2D, IMAGE_2D_ARRAY -> 2;
      case IMAGE_3D -> 3;
    };
  }

  public static boolean isArray(Image image) {
    return image.shape() == Image.Shape.IMAGE_1D_ARRAY
        || image.shape() == Image.Shape.IMAGE_2D_ARRAY;
  }

  /** As in "pixel (3,4) of layer 1". */
  public static String describe(Image image, int x, int y, int z) {
    return "pixel (" + join(image, ",", x, y, z) + ")" + (isArray(image) ? " of layer " + z : "");
  }

  static void fault(
      WorkItemContext item, long handle, Image image, String access, int x, int y, int z) {
    item.fault(
        CheckKind.OUT_OF_BOUNDS,
        () -> {
          String name = Objects.requireNonNull(item.allocation(handle)).name();
          String size = join(image, " x ", image.width(), image.height(), image.depth());
          return "%s of %s is outside image '%s', which has %s%s pixels"
              .formatted(
                  access,
                  describe(image, x, y, z),
                  name,
                  isArray(image) ? image.depth() + " layers of " : "",
                  size);
        });
  }

  private static String join(Image image, String separator, int x, int y, int z) {
    return switch (dimensions(image)) {
      case 1 -> Integer.toString(x);
      case 2 -> x + separator + y;
      default -> x + separator + y + separator + z;
    };
  }
}
