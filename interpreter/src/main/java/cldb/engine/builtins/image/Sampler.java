package cldb.engine.builtins.image;

/**
 * How an image is read. In a kernel a {@code sampler_t} is the integer {@link #bits()}, made of the
 * {@code CLK_} constants.
 */
public record Sampler(boolean normalized, Addressing addressing, Filter filter) {
  private static final int NORMALIZED = 0x01;
  private static final int ADDRESSING_MASK = 0x0e;
  private static final int NEAREST = 0x10;
  private static final int LINEAR = 0x20;

  /** What a coordinate outside the image means. In the order of {@code CL_ADDRESS_NONE} and on. */
  public enum Addressing {
    NONE,
    CLAMP_TO_EDGE,
    CLAMP,
    REPEAT,
    MIRRORED_REPEAT;

    /** The pixel that an index means along an axis. It stays outside for NONE and CLAMP. */
    int resolve(int index, int size) {
      if (index >= 0 && index < size) {
        return index;
      }
      return switch (this) {
        case NONE, CLAMP -> index;
        case CLAMP_TO_EDGE -> index < 0 ? 0 : size - 1;
        case REPEAT -> Math.floorMod(index, size);
        case MIRRORED_REPEAT -> {
          int place = Math.floorMod(index, 2 * size);
          yield place < size ? place : 2 * size - 1 - place;
        }
      };
    }
  }

  /** In the order of {@code CL_FILTER_NEAREST} and on. */
  public enum Filter {
    NEAREST,
    LINEAR
  }

  /** The sampler that a kernel's value stands for. */
  public static Sampler of(int bits) {
    return new Sampler(
        isNormalized(bits), addressing(bits), isLinear(bits) ? Filter.LINEAR : Filter.NEAREST);
  }

  /** The value of this sampler in a kernel. */
  public int bits() {
    return (normalized ? NORMALIZED : 0)
        | addressing.ordinal() << 1
        | (filter == Filter.LINEAR ? LINEAR : NEAREST);
  }

  static boolean isNormalized(int bits) {
    return (bits & NORMALIZED) != 0;
  }

  static boolean isLinear(int bits) {
    return (bits & LINEAR) != 0;
  }

  static Addressing addressing(int bits) {
    return switch ((bits & ADDRESSING_MASK) >> 1) {
      case 1 -> Addressing.CLAMP_TO_EDGE;
      case 2 -> Addressing.CLAMP;
      case 3 -> Addressing.REPEAT;
      case 4 -> Addressing.MIRRORED_REPEAT;
      default -> Addressing.NONE;
    };
  }
}
