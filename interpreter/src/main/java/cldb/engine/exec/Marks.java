package cldb.engine.exec;

import org.jspecify.annotations.Nullable;

/** A large set of bits, which takes memory only for the chunks that have some. */
final class Marks {
  static final int WORDS_PER_CHUNK = 512;
  private static final int WORD_BITS = 6;
  private static final int CHUNK_BITS = 15;

  /** Another thread may read them while they are set, and then sees some of the bits. */
  final long[] @Nullable [] chunks;

  private final Runnable onNewChunk;

  Marks(long bits, Runnable onNewChunk) {
    this.chunks = new long[(int) (bits >>> CHUNK_BITS) + 1][];
    this.onNewChunk = onNewChunk;
  }

  /** Both ends are included. */
  void set(long first, long last) {
    if (first >>> WORD_BITS == last >>> WORD_BITS) {
      setInWord(first, -1L << first & -1L >>> ~last);
    } else {
      setAcrossWords(first, last);
    }
  }

  private void setAcrossWords(long first, long last) {
    setInWord(first, -1L << first);
    for (long bit = (first | 63) + 1; bit < (last & -Long.SIZE); bit += Long.SIZE) {
      setInWord(bit, -1L);
    }
    setInWord(last, -1L >>> ~last);
  }

  private void setInWord(long bit, long mask) {
    int index = (int) (bit >>> CHUNK_BITS);
    long[] chunk = chunks[index];
    if (chunk == null) {
      chunk = newChunk(index);
    }
    chunk[(int) (bit >>> WORD_BITS) & WORDS_PER_CHUNK - 1] |= mask;
  }

  private long[] newChunk(int index) {
    onNewChunk.run();
    long[] chunk = new long[WORDS_PER_CHUNK];
    chunks[index] = chunk;
    return chunk;
  }
}
