package cldb.platform.spec;

import cldb.engine.memory.Image.Shape;
import java.util.Locale;
import java.util.Optional;

/** The values of {@code cl_mem_object_type} that are images. */
public enum ImageKind {
  IMAGE2D(0x10F1, Shape.IMAGE_2D),
  IMAGE3D(0x10F2, Shape.IMAGE_3D),
  IMAGE2D_ARRAY(0x10F3, Shape.IMAGE_2D_ARRAY),
  IMAGE1D(0x10F4, Shape.IMAGE_1D),
  IMAGE1D_ARRAY(0x10F5, Shape.IMAGE_1D_ARRAY),
  IMAGE1D_BUFFER(0x10F6, Shape.IMAGE_1D_BUFFER);

  private final int code;
  private final Shape shape;

  ImageKind(int code, Shape shape) {
    this.code = code;
    this.shape = shape;
  }

  /** The kind with this number. */
  public static Optional<ImageKind> of(long code) {
    for (ImageKind kind : values()) {
      if (kind.code == code) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  /** The number that the host sees. */
  public int code() {
    return code;
  }

  /** Whether it has more than one row. */
  public boolean hasHeight() {
    return this == IMAGE2D || this == IMAGE2D_ARRAY || this == IMAGE3D;
  }

  /** Whether it has layers. */
  public boolean isArray() {
    return this == IMAGE1D_ARRAY || this == IMAGE2D_ARRAY;
  }

  /** Whether it has layers or a depth. */
  public boolean hasSlices() {
    return isArray() || this == IMAGE3D;
  }

  /** Its type in a kernel, such as {@code image2d_t}. */
  public String typeName() {
    return name().toLowerCase(Locale.ROOT) + "_t";
  }

  /** The engine's name for it. */
  public Shape shape() {
    return shape;
  }
}
