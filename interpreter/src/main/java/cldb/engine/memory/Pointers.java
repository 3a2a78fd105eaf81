package cldb.engine.memory;

/**
 * A pointer is 20 bits of allocation id above 44 bits of offset. The offset is biased to its
 * middle, so that {@code p - 1} stays in its allocation, and order and alignment masks still work.
 *
 * <p>No allocation has an id below 16. Those bits are a host's address, as in shared virtual
 * memory.
 */
public final class Pointers {
  public static final int OFFSET_BITS = 44;
  public static final long NULL = 0;

  /**
   * A kernel's argument {@code n} has this slot plus {@code n}. It is also the id of what lasts no
   * longer than the launch, such as local memory.
   */
  public static final int FIRST_ARGUMENT = 16;

  /** Later arguments would have the ids of variables. */
  public static final int MAX_ARGUMENTS = 1024;

  public static final int FIRST_VARIABLE = FIRST_ARGUMENT + MAX_ARGUMENTS + 1;

  /** The ids from here on last for the whole run: see {@link AllocationIds}. */
  public static final int FIRST_PROGRAM_VARIABLE = 0x4_0000;

  public static final int FIRST_BUFFER = 0x6_0000;
  public static final int LAST_ID = 0xF_FFFD;

  public static final long LAST_HOST_ADDRESS = ((long) FIRST_ARGUMENT << OFFSET_BITS) - 1;

  /** A launch numbers its SVM allocations from here, beyond the ids that a pointer can hold. */
  public static final int FIRST_SVM = 0x10_0000;

  /** What arithmetic gives when it leaves the range of offsets. */
  public static final long POISON = start(0xF_FFFE);

  private static final long BIAS = 1L << (OFFSET_BITS - 1);
  private static final long OFFSET_MASK = (1L << OFFSET_BITS) - 1;

  private Pointers() {}

  public static long start(int id) {
    return (long) id << OFFSET_BITS | BIAS;
  }

  public static int id(long pointer) {
    return (int) (pointer >>> OFFSET_BITS);
  }

  /** Bytes from the start of the allocation with its id; negative before it. */
  public static long offset(long pointer) {
    return (pointer & OFFSET_MASK) - BIAS;
  }

  /** Whether this is null, or null with an offset. */
  public static boolean isNull(long pointer) {
    return id(pointer) == 0;
  }

  /** Whether these bits could be an address in a host, as those of null could too. */
  public static boolean isHostAddress(long pointer) {
    return id(pointer) < FIRST_ARGUMENT;
  }

  public static long add(long pointer, long bytes) {
    long sum = pointer + bytes;
    return (sum ^ pointer) >>> OFFSET_BITS == 0 ? sum : POISON;
  }

  public static long add(long pointer, long index, long scale) {
    long bytes = index * scale;
    return Math.multiplyHigh(index, scale) == bytes >> 63 ? add(pointer, bytes) : POISON;
  }
}
