package cldb.frontend.types;

import java.util.Locale;

/** An image, held as a 64-bit handle. */
public record ImageType(Kind kind, Access access) implements Type {
  /** The shapes of image. */
  public enum Kind {
    IMAGE1D,
    IMAGE1D_ARRAY,
    IMAGE1D_BUFFER,
    IMAGE2D,
    IMAGE2D_ARRAY,
    IMAGE2D_DEPTH,
    IMAGE2D_ARRAY_DEPTH,
    IMAGE3D;

    /** The type's name, such as {@code image2d_t}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT) + "_t";
    }
  }

  /** What a kernel may do with an image. */
  public enum Access {
    READ_ONLY,
    WRITE_ONLY,
    READ_WRITE
  }

  @Override
  public long size() {
    return Long.BYTES;
  }

  @Override
  public int alignment() {
    return Long.BYTES;
  }

  @Override
  public String toString() {
    return access.name().toLowerCase(Locale.ROOT) + " " + kind;
  }
}
