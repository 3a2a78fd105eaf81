package cldb.platform.sources.strings;

import java.util.Arrays;
import java.util.List;

/**
 * Tells which text of an edited list each old one has become. Equal texts are paired first. Those
 * between two pairs are paired in order if their count is the same, and else by how they begin and
 * end.
 */
final class Successors {
  /** The length that two texts must share at their ends to be taken for one. */
  private static final int MIN_SHARED = 16;

  private final List<String> before;
  private final List<String> now;
  private final int[] successors;

  private Successors(List<String> before, List<String> now) {
    this.before = before;
    this.now = now;
    successors = new int[before.size()];
    Arrays.fill(successors, -1);
  }

  /** For each old text its new index, or -1. */
  static int[] of(List<String> before, List<String> now) {
    var pairing = new Successors(before, now);
    pairing.pair(0, before.size(), 0, now.size());
    return pairing.successors;
  }

  private void pair(int oldStart, int oldEnd, int newStart, int newEnd) {
    int from = oldStart;
    int to = oldEnd;
    int newFrom = newStart;
    int newTo = newEnd;
    while (from < to && newFrom < newTo && before.get(from).equals(now.get(newFrom))) {
      successors[from++] = newFrom++;
    }
    while (from < to && newFrom < newTo && before.get(to - 1).equals(now.get(newTo - 1))) {
      successors[--to] = --newTo;
    }
    int best = -1;
    int bestNew = -1;
    long bestShared = MIN_SHARED - 1;
    for (int old = from; old < to; old++) {
      for (int edited = newFrom; edited < newTo; edited++) {
        long shared = shared(before.get(old), now.get(edited));
        if (shared > bestShared) {
          best = old;
          bestNew = edited;
          bestShared = shared;
        }
      }
    }
    if (best >= 0) {
      successors[best] = bestNew;
      pair(from, best, newFrom, bestNew);
      pair(best + 1, to, bestNew + 1, newTo);
    } else if (to - from == newTo - newFrom) {
      for (int old = from; old < to; old++) {
        successors[old] = newFrom + old - from;
      }
    }
  }

  private static long shared(String one, String other) {
    if (one.equals(other)) {
      return (long) Integer.MAX_VALUE + one.length();
    }
    int most = Math.min(one.length(), other.length());
    int head = 0;
    while (head < most && one.charAt(head) == other.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < most
        && one.charAt(one.length() - 1 - tail) == other.charAt(other.length() - 1 - tail)) {
      tail++;
    }
    return (long) head + tail;
  }
}
