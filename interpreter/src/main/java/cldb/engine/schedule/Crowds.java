package cldb.engine.schedule;

import java.util.Arrays;

/**
 * The work-items of a group by the meetings at which they are. There are mostly one or two, so a
 * round costs a few operations on words, and none for each work-item.
 */
final class Crowds {
  private final int capacity;

  /** By position. Those beyond the count are empty, and wait to be used again. */
  private Crowd[] crowds = {};

  private int count;

  private static final class Crowd {
    long position;
    final ItemSet waiting;

    /** Those that go on from here in this round. */
    final ItemSet leaving;

    Crowd(int capacity) {
      waiting = new ItemSet(capacity);
      leaving = new ItemSet(capacity);
    }
  }

  Crowds(int capacity) {
    this.capacity = capacity;
  }

  /** Those that wait at a position. */
  ItemSet at(long position) {
    return crowd(position).waiting;
  }

  private Crowd crowd(long position) {
    int place = 0;
    while (place < count && crowds[place].position < position) {
      place++;
    }
    if (place == count || crowds[place].position != position) {
      insert(place, position);
    }
    return crowds[place];
  }

  private void insert(int place, long position) {
    if (count == crowds.length) {
      crowds = Arrays.copyOf(crowds, count + 1);
      crowds[count] = new Crowd(capacity);
    }
    Crowd spare = crowds[count];
    for (int later = count++; later > place; later--) {
      crowds[later] = crowds[later - 1];
    }
    spare.position = position;
    crowds[place] = spare;
  }

  void clear() {
    for (; count > 0; count--) {
      crowds[count - 1].waiting.clear();
      crowds[count - 1].leaving.clear();
    }
  }

  /** Forgets who has left, and the meetings at which no one is left. */
  void endRound() {
    int kept = 0;
    for (int place = 0; place < count; place++) {
      Crowd crowd = crowds[place];
      long waiting = 0;
      for (int word = 0; word < crowd.leaving.words.length; word++) {
        crowd.leaving.words[word] = 0;
        waiting |= crowd.waiting.words[word];
      }
      if (waiting != 0) {
        if (kept != place) {
          crowds[place] = crowds[kept];
          crowds[kept] = crowd;
        }
        kept++;
      }
    }
    count = kept;
  }

  /** The first position after a bound at which one waits, from {@code first} up to {@code end}. */
  long earliestAfter(long bound, int first, int end) {
    for (int place = 0; place < count; place++) {
      if (crowds[place].position > bound && crowds[place].waiting.count(first, end) > 0) {
        return crowds[place].position;
      }
    }
    return Rounds.FINISHED;
  }

  /** Lets those of a stretch go that wait at a position, makes them active, and counts them. */
  int release(long position, int first, int end, ItemSet active) {
    Crowd crowd = crowd(position);
    return crowd.waiting.move(first, end, crowd.leaving, active);
  }

  /** Whether any work-item waits at the end of a spin's turn. */
  boolean hasSpin() {
    for (int place = 0; place < count; place++) {
      if (Rounds.isSpin(crowds[place].position)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Releases the earliest in each sub-group, for all that share a word at once. Barriers hold.
   *
   * @param lastLanes a bit for the last lane of each sub-group in a word
   */
  int releaseEarliest(int width, long lastLanes, ItemSet active) {
    int released = 0;
    for (int word = 0; word < active.words.length; word++) {
      long served = 0;
      long all = 0;
      for (int place = 0; place < count && !Rounds.isBarrier(crowds[place].position); place++) {
        Crowd crowd = crowds[place];
        long bits = crowd.waiting.words[word] & ~served;
        crowd.waiting.words[word] ^= bits;
        crowd.leaving.words[word] = bits;
        all |= bits;
        // A sum carries into the last lane of each sub-group that has a bit, and a difference fills
        // it.
        long marks = ((bits & ~lastLanes) + ~lastLanes | bits) & lastLanes;
        served |= marks | (marks - (marks >>> width - 1));
      }
      active.words[word] = all;
      released += Long.bitCount(all);
    }
    return released;
  }

  /** Releases all, wherever they wait. */
  int releaseAll(ItemSet active) {
    int released = 0;
    for (int place = 0; place < count; place++) {
      released += crowds[place].waiting.move(0, capacity, crowds[place].leaving, active);
    }
    return released;
  }

  /** The position from which a work-item goes on in this round. */
  long leftBy(int item) {
    for (int place = 0; place < count; place++) {
      if (crowds[place].leaving.has(item)) {
        return crowds[place].position;
      }
    }
    return Rounds.FINISHED;
  }

  /** The next work-item that goes on from another position than this one does. */
  int strangerAfter(int item) {
    int stranger = ItemSet.NOBODY;
    for (int place = 0; place < count; place++) {
      if (!crowds[place].leaving.has(item)) {
        stranger = Math.min(stranger, crowds[place].leaving.firstFrom(item));
      }
    }
    return stranger;
  }

  void restore(Crowds saved) {
    clear();
    for (int place = 0; place < saved.count; place++) {
      Crowd crowd = crowd(saved.crowds[place].position);
      crowd.waiting.restore(saved.crowds[place].waiting);
      crowd.leaving.restore(saved.crowds[place].leaving);
    }
  }
}
