package cldb.engine.jit.runtime;

import cldb.engine.exec.Detour;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.RawMemory;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * The memory through which a vector routine and Java talk, and in which the routine works. The
 * constants are offsets. Frames are used again, and only the pages that are touched take room.
 */
public final class VectorFrame {
  /** How many work-items a batch has. */
  public static final int LANES = 8;

  public static final int MAX_INVARIANTS = 2048;
  public static final int MAX_KEPT = 256;

  /** The most regions of a kernel whose routines go on with each other. */
  static final int MAX_CHAINED = 256;

  /** The registers that the caller counts on. */
  public static final int SAVED = 0;

  public static final int SELF = 256;

  /** Counts down as batches end. */
  public static final int ITEMS_LEFT = SELF + Long.BYTES;

  /** The fuel that must be left. Another thread stops a routine by raising it. */
  public static final int RESERVE = ITEMS_LEFT + Integer.BYTES;

  /** How many more nodes a routine's loops may run before it gives its batch up. */
  public static final int FUEL = ITEMS_LEFT + Long.BYTES;

  public static final int LOG_END = FUEL + Long.BYTES;

  /** Of a write for which a batch was given up, since the journal had not saved its page. */
  public static final int UNSAVED_ADDRESS = LOG_END + Long.BYTES;

  public static final int UNSAVED_SLOT = UNSAVED_ADDRESS + Long.BYTES;

  /** The address of the private block of the group's first work-item. */
  public static final int PRIVATE_BLOCKS = UNSAVED_SLOT + Long.BYTES;

  /**
   * The work-items of the call if routines may go on from region to region by themselves, or else
   * 0.
   */
  public static final int ITEMS_TO_CHAIN = PRIVATE_BLOCKS + Long.BYTES;

  /** How often they have, and the region that they have come to. */
  public static final int BARRIERS_PASSED = ITEMS_TO_CHAIN + Integer.BYTES;

  public static final int REGION = BARRIERS_PASSED + Integer.BYTES;

  /** How many work-items the routine was called for. */
  public static final int ITEMS = REGION + Integer.BYTES;

  // The addresses of the exchange's boards. The first two change places at each meeting.
  public static final int POSTED = ITEMS + Integer.BYTES;
  public static final int SHOWN = POSTED + Long.BYTES;
  public static final int TOTALS = SHOWN + Long.BYTES;

  /** Is added to a region's number for {@link #body}: 0, or else {@link #NO_BARRIERS}. */
  public static final int BODY_TABLE = TOTALS + Long.BYTES;

  /** Where a second table of bodies begins, without those that follow a barrier. */
  static final int NO_BARRIERS = MAX_CHAINED;

  static final int FIELDS = 384;

  /** Room for a vector of offsets and the words of the longest access. */
  public static final int STAGING = 512;

  private static final int KEPT = STAGING + 64 + Detour.LONGEST_ACCESS * LANES;
  private static final int BODIES = KEPT + 2 * MAX_KEPT * Long.BYTES;
  private static final int INVARIANTS = BODIES + 2 * MAX_CHAINED * Long.BYTES;

  /** The most regions that the work-items of one may go on to. */
  public static final int MAX_EXITS = 256;

  /** A vector of the region that all go on to, where they end alike. */
  public static final int NEXT_REGION = INVARIANTS + MAX_INVARIANTS * Long.BYTES;

  /** A bit for each work-item that takes part in the round, and ones beyond the group. */
  public static final int ACTIVE = NEXT_REGION + LANES * Integer.BYTES;

  private static final int ITEM_BITS_BYTES = NdRange.MAX_GROUP_SIZE / Byte.SIZE;
  private static final int EXITS = ACTIVE + 2 * ITEM_BITS_BYTES;

  /** Where private variables and spilt registers begin. */
  public static final int FREE = EXITS + MAX_EXITS * ITEM_BITS_BYTES;

  public static final int WORKING_BYTES = 1 << 20;
  public static final int LOG = FREE + WORKING_BYTES;
  public static final int LOG_BYTES = 8 << 20;

  private static final int CACHE_LINE = 64;
  private static final Deque<Long> IDLE = new ConcurrentLinkedDeque<>();

  private VectorFrame() {}

  public static int field(GroupField field) {
    return FIELDS + field.ordinal() * Long.BYTES;
  }

  public static int invariant(int slot) {
    return INVARIANTS + slot * Long.BYTES;
  }

  /** Where the routine of a region can be jumped to, or 0. */
  public static int body(int region) {
    return BODIES + region * Long.BYTES;
  }

  /** A bit for each work-item of the call that has taken one of its region's exits. */
  public static int exit(int index) {
    return EXITS + index * ITEM_BITS_BYTES;
  }

  public static int kept(int slot) {
    return KEPT + 2 * slot * Long.BYTES;
  }

  public static int keptNext(int slot) {
    return kept(slot) + Long.BYTES;
  }

  static long borrow() {
    Long idle = IDLE.poll();
    long frame =
        idle != null
            ? idle
            : RawMemory.allocate(LOG + LOG_BYTES + CACHE_LINE) + CACHE_LINE - 1 & -CACHE_LINE;
    RawMemory.putLong(frame + SELF, frame);
    return frame;
  }

  static void giveBack(long frame) {
    IDLE.push(frame);
  }
}
