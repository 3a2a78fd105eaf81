package cldb.engine.schedule;

import java.util.Arrays;

/** Some work-items of a group, with a bit for each. A stretch goes from one up to another. */
final class ItemSet {
  /** Where a search ends that finds no one. */
  static final int NOBODY = Integer.MAX_VALUE;

  private static final int WORD_BITS = 6;

  final long[] words;

  ItemSet(int capacity) {
    words = new long[Math.ceilDiv(capacity, Long.SIZE)];
  }

  boolean has(int item) {
    return (words[item >> WORD_BITS] >>> item & 1) != 0;
  }

  /** Adds work-item {@code first + n} for each bit n. */
  void add(int first, long bits) {
    words[first >> WORD_BITS] |= bits << first;
    long beyond = bits >>> 1 >>> ~first;
    if (beyond != 0) {
      words[(first >> WORD_BITS) + 1] |= beyond;
    }
  }

  void clear() {
    Arrays.fill(words, 0);
  }

  int count(int from, int to) {
    int count = 0;
    for (int word = from >> WORD_BITS; word << WORD_BITS < to; word++) {
      count += Long.bitCount(words[word] & stretch(word, from, to));
    }
    return count;
  }

  /** Hands those in a stretch over to two other sets, and counts them. */
  int move(int from, int to, ItemSet one, ItemSet other) {
    int count = 0;
    for (int word = from >> WORD_BITS; word << WORD_BITS < to; word++) {
      long bits = words[word] & stretch(word, from, to);
      words[word] ^= bits;
      one.words[word] |= bits;
      other.words[word] |= bits;
      count += Long.bitCount(bits);
    }
    return count;
  }

  int firstFrom(int from) {
    for (int word = from >> WORD_BITS; word < words.length; word++) {
      long bits = words[word] & stretch(word, from, NOBODY);
      if (bits != 0) {
        return (word << WORD_BITS) + Long.numberOfTrailingZeros(bits);
      }
    }
    return NOBODY;
  }

  /** -1 if there is none. */
  int lastBefore(int to) {
    for (int word = Math.min(words.length - 1, (to - 1) >> WORD_BITS); word >= 0; word--) {
      long bits = words[word] & stretch(word, 0, to);
      if (bits != 0) {
        return (word << WORD_BITS) + Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
      }
    }
    return -1;
  }

  void restore(ItemSet saved) {
    System.arraycopy(saved.words, 0, words, 0, words.length);
  }

  /** The bits of a word that lie in a stretch, which must reach into it. */
  private static long stretch(int word, int from, int to) {
    int start = word << WORD_BITS;
    return (from > start ? -1L << from : -1L) & (to - start < Long.SIZE ? ~(-1L << to) : -1L);
  }
}
