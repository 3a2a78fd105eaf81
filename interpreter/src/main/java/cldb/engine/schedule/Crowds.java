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
      crowd.leaving.clear();
      if (crowd.waiting.firstFrom(0) != ItemSet.NOBODY) {
        crowds[place] = crowds[kept];
        crowds[kept++] = crowd;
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

  /** The same, wherever they wait. */
  int releaseAll(int first, int end, ItemSet active) {
    int released = 0;
    for (int place = 0; place < count; place++) {
      released += crowds[place].waiting.move(first, end, crowds[place].leaving, active);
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
