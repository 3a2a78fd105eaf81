package cldb.engine.schedule;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/**
 * The values that work-items hand each other. Each posts its own before a meeting, on numbered
 * channels, and they are shown to the others when it goes on. So a lane that runs ahead to the next
 * meeting overwrites nothing that a later one has yet to read.
 *
 * <p>Vector code reads and writes them too. So they lie off the heap, in three boards of one
 * layout, and a channel has a row of low words and a row of high ones.
 */
public final class Exchange {
  /** A vector that is read for some of its lanes may reach so many words beyond a board. */
  private static final int MARGIN = 8;

  private static final IntBuffer NO_CELLS = IntBuffer.allocate(0);

  private final Rounds rounds;
  private final int width;
  private final int capacity;

  private IntBuffer cells = NO_CELLS;
  private long address;
  private int[] emptyChannel = {};

  // Where the boards begin among the cells.
  private int posted;
  private int shown;
  private int totals;

  /** By channel. */
  private boolean[] isOpen = {};

  /** By channel and first work-item, the showing and the extent that its totals are of. */
  private long[][] summed = {};

  /** Changes whenever what is shown does. */
  private long showing = 1;

  /** Which values a total takes in. */
  public enum Extent {
    ALL,
    THROUGH_OWN,
    BEFORE_OWN
  }

  /**
   * How the values of the active work-items are combined, in the order of their ids.
   *
   * @param span how many at most: a group, a sub-group, or one of the clusters that it is cut into
   * @param none the total of no values
   */
  public record Total(
      int channel, int span, Extent extent, LongBinaryOperator operator, long none) {}

  Exchange(Rounds rounds, int width, int capacity) {
    this.rounds = rounds;
    this.width = width;
    this.capacity = capacity;
  }

  /** How many words into a board a channel's low words begin. The high ones follow them. */
  public static int rowOf(int channel, int capacity) {
    return 2 * channel * capacity;
  }

  public void post(int channel, int item, long bits) {
    open(channel);
    put(cells, posted + rowOf(channel, capacity) + item, capacity, bits);
  }

  /** Makes room for a channel, which may move the boards. */
  public void open(int channel) {
    if (channel >= isOpen.length) {
      grow(Math.max(channel + 1, 2 * isOpen.length));
    }
    isOpen[channel] = true;
  }

  private void grow(int channels) {
    int board = rowOf(channels, capacity);
    int used = rowOf(isOpen.length, capacity);
    IntBuffer larger =
        ByteBuffer.allocateDirect((3 * board + 2 * MARGIN) * Integer.BYTES)
            .order(ByteOrder.nativeOrder())
            .asIntBuffer();
    larger.put(MARGIN, cells, posted, used).put(MARGIN + board, cells, shown, used);
    larger.put(MARGIN + 2 * board, cells, totals, used);
    cells = larger;
    emptyChannel = new int[rowOf(1, capacity)];
    address = MemorySegment.ofBuffer(larger).address();
    posted = MARGIN;
    shown = MARGIN + board;
    totals = MARGIN + 2 * board;
    int known = isOpen.length;
    isOpen = Arrays.copyOf(isOpen, channels);
    summed = Arrays.copyOf(summed, channels);
    Arrays.fill(summed, known, channels, new long[0]);
  }

  private static long get(IntBuffer cells, int low, int toHigh) {
    return (long) cells.get(low + toHigh) << Integer.SIZE | Integer.toUnsignedLong(cells.get(low));
  }

  private static void put(IntBuffer cells, int low, int toHigh, long bits) {
    cells.put(low, (int) bits).put(low + toHigh, (int) (bits >> Integer.SIZE));
  }

  /** What an active work-item has posted. */
  public long read(int channel, int item) {
    return get(cells, shown + rowOf(channel, capacity) + item, capacity);
  }

  /** For a work-item of the span that begins with {@code first}. Who asks first works for all. */
  public long total(Total total, int first, int item) {
    sumOnce(total, first);
    int cell =
        totals + rowOf(total.channel, capacity) + (total.extent == Extent.ALL ? first : item);
    return get(cells, cell, capacity);
  }

  /**
   * Puts on their board the totals of the active work-items from one up to another. That of a whole
   * span stands with its first work-item.
   */
  public void prepare(Total total, int from, int to) {
    for (int item = rounds.nextActive(from); item < to; ) {
      int first = total.span > width ? 0 : item - item % width % total.span;
      sumOnce(total, first);
      item = rounds.nextActive(endOfSpan(total, first));
    }
  }

  private int endOfSpan(Total total, int first) {
    int room = total.span >= width ? total.span : Math.min(total.span, width - first % width);
    return Math.min(rounds.size(), first + room);
  }

  private void sumOnce(Total total, int first) {
    if (summed[total.channel].length == 0) {
      summed[total.channel] = new long[capacity];
    }
    // Past a broken barrier, work-items may ask for different extents.
    long stamp = showing << 2 | total.extent.ordinal();
    if (summed[total.channel][first] != stamp) {
      summed[total.channel][first] = stamp;
      sum(total, first, endOfSpan(total, first));
    }
  }

  private void sum(Total total, int first, int end) {
    // In locals, since HotSpot takes each access off the heap to change any field.
    IntBuffer all = cells;
    int from = shown + rowOf(total.channel, capacity);
    int to = totals + rowOf(total.channel, capacity);
    int high = capacity;
    Extent extent = total.extent;
    LongBinaryOperator operator = total.operator;
    long sum = total.none;
    boolean begun = false;
    for (int start = first; start < end; start = (start | Long.SIZE - 1) + 1) {
      long lanes =
          rounds.activeFrom(start & -Long.SIZE) >>> start
              & -1L >>> Math.max(0, Long.SIZE - (end - start));
      for (; lanes != 0; lanes &= lanes - 1) {
        int item = start + Long.numberOfTrailingZeros(lanes);
        long before = sum;
        long own = get(all, from + item, high);
        sum = begun ? operator.applyAsLong(sum, own) : own;
        begun = true;
        if (extent != Extent.ALL) {
          put(all, to + item, high, extent == Extent.BEFORE_OWN ? before : sum);
        }
      }
    }
    if (extent == Extent.ALL) {
      put(all, to + first, high, sum);
    }
  }

  public long postedAddress() {
    return address + (long) posted * Integer.BYTES;
  }

  public long shownAddress() {
    return address + (long) shown * Integer.BYTES;
  }

  public long totalsAddress() {
    return address + (long) totals * Integer.BYTES;
  }

  /**
   * Past a broken barrier, cells are read that nobody has posted to. They tell of no other group.
   */
  void clear() {
    for (int channel = 0; channel < isOpen.length; channel++) {
      if (isOpen[channel]) {
        cells.put(posted + rowOf(channel, capacity), emptyChannel);
        cells.put(shown + rowOf(channel, capacity), emptyChannel);
      }
    }
  }

  boolean isUsed() {
    return isOpen.length > 0;
  }

  /** For when no work-item stays behind at a meeting. The two boards change places. */
  void showAll() {
    showing++;
    int old = shown;
    shown = posted;
    posted = old;
  }

  /** Those among them that stay behind are shown again when they go on. */
  void show(int from, int to) {
    showing++;
    for (int row = 0; row < 2 * isOpen.length; row++) {
      if (isOpen[row / 2]) {
        cells.put(shown + row * capacity + from, cells, posted + row * capacity + from, to - from);
      }
    }
  }

  void restore(Exchange saved) {
    showing++;
    clear();
    if (saved.isOpen.length > isOpen.length) {
      grow(saved.isOpen.length);
    }
    System.arraycopy(saved.isOpen, 0, isOpen, 0, saved.isOpen.length);
    int used = rowOf(saved.isOpen.length, capacity);
    if (used > 0) {
      cells.put(posted, saved.cells, saved.posted, used).put(shown, saved.cells, saved.shown, used);
    }
  }
}
