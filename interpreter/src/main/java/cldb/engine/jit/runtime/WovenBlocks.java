package cldb.engine.jit.runtime;

import cldb.engine.memory.RawMemory;
import java.util.BitSet;

/**
 * Keeps the private blocks of a group with barriers in the form that the code which runs next
 * needs. For vector code a batch's blocks are woven into each other, word by word, in the same
 * place.
 */
final class WovenBlocks {
  private static final int LANES = VectorFrame.LANES;

  private final long base;
  private final int words;

  /** The first work-item of each batch whose blocks are woven. */
  private final BitSet woven = new BitSet();

  private int[] copy = new int[0];

  WovenBlocks(long base, long blockSize) {
    this.base = base;
    words = (int) (blockSize / Integer.BYTES);
  }

  /**
   * @param areEmpty whether nothing in the blocks counts, as when their work-items have not begun
   */
  void weave(int first, int count, boolean areEmpty) {
    for (int item = first; item < first + count; item += LANES) {
      if (!woven.get(item) && !areEmpty) {
        transpose(item, LANES, words);
      }
      woven.set(item);
    }
  }

  void unweave(int first, int count) {
    for (int item = woven.nextSetBit(first);
        item >= 0 && item < first + count;
        item = woven.nextSetBit(item)) {
      transpose(item, words, LANES);
      woven.clear(item);
    }
  }

  void forget() {
    woven.clear();
  }

  private void transpose(long item, int rows, int columns) {
    long start = base + item * words * Integer.BYTES;
    copy = copy.length == 0 ? new int[words * LANES] : copy;
    for (int at = 0; at < copy.length; at++) {
      copy[at] = RawMemory.getInt(start + (long) at * Integer.BYTES);
    }
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        RawMemory.putInt(
            start + ((long) column * rows + row) * Integer.BYTES, copy[row * columns + column]);
      }
    }
  }
}
