package cldb.engine.schedule;

import java.util.Arrays;

/**
 * Chooses which lanes of a sub-group go next, and notices when that choice would hang: some lanes
 * spin, the others are held further on, and no other sub-group does anything that could end the
 * spin. From then on the held lanes get their turns too, so that the launch ends.
 */
final class Spins {
  static final int NOBODY = -1;

  /** A spin changes nothing, so a few turns with the same lanes show that it goes on for ever. */
  private static final int PATIENCE = 4;

  // By sub-group: its latest spin, the lanes in it, and the turns that they have taken.
  private final long[] spinAt;
  private final int[] lanes;
  private final int[] turns;

  /** By sub-group, how far the turns that its spinners yield have gone round. */
  private final long[] served;

  private boolean anySeen;
  private boolean allSpin;
  private boolean allSpun;
  private int firstStuck = NOBODY;
  private int hanging = NOBODY;
  private boolean yields;

  Spins(int subGroups) {
    spinAt = new long[subGroups];
    lanes = new int[subGroups];
    turns = new int[subGroups];
    served = new long[subGroups];
  }

  /** Most launches never need it. */
  Spins withRoomFor(int subGroups) {
    return turns.length == 0 ? new Spins(subGroups) : this;
  }

  void forget() {
    if (anySeen) {
      Arrays.fill(turns, 0);
      Arrays.fill(served, 0);
      anySeen = false;
      allSpun = false;
      yields = false;
      hanging = NOBODY;
    }
  }

  /** While there has been none, the earliest lanes always go next. */
  boolean anySeen() {
    return anySeen;
  }

  void beginRound() {
    allSpin = true;
    firstStuck = NOBODY;
  }

  /** The position whose lanes go next, among those from {@code first} up to {@code end}. */
  long choose(int subGroup, Crowds crowds, int first, int end) {
    long earliest = crowds.earliestAfter(-1, first, end);
    if (Rounds.isBarrier(earliest)) {
      return earliest;
    }
    if (!Rounds.isSpin(earliest)) {
      if (anySeen && earliest > spinAt[subGroup]) {
        turns[subGroup] = 0;
      }
      allSpin &= turns[subGroup] == PATIENCE;
      return earliest;
    }
    countTurn(subGroup, earliest, crowds.at(earliest).count(first, end));
    long held = crowds.earliestAfter(earliest, first, end);
    allSpin &= turns[subGroup] == PATIENCE;
    if (turns[subGroup] < PATIENCE || Rounds.isBarrier(held)) {
      return earliest;
    }
    if (yields && allSpun) {
      // The spinners are not yet stuck again after one more turn, which they therefore get.
      turns[subGroup] = PATIENCE - 2;
      allSpin = false;
      // Lanes at another spin may be stuck as well, so those beyond it come before its next turn.
      long beyond = crowds.earliestAfter(Math.max(earliest, served[subGroup]), first, end);
      long chosen = Rounds.isBarrier(beyond) ? held : beyond;
      if (Rounds.isSpin(chosen) || chosen < served[subGroup]) {
        served[subGroup] = chosen;
      }
      return chosen;
    }
    firstStuck = firstStuck == NOBODY ? crowds.at(earliest).firstFrom(first) : firstStuck;
    return earliest;
  }

  private void countTurn(int subGroup, long spin, int count) {
    boolean goesOn = spin == spinAt[subGroup] && count == lanes[subGroup];
    turns[subGroup] = goesOn ? Math.min(PATIENCE, turns[subGroup] + 1) : 1;
    spinAt[subGroup] = spin;
    lanes[subGroup] = count;
    anySeen = true;
  }

  void endRound() {
    allSpun = allSpin && anySeen;
    hanging = allSpun && !yields ? firstStuck : NOBODY;
    yields |= hanging != NOBODY;
  }

  /** The work-item at which the hang shows, in the one round that finds it. */
  int hanging() {
    return hanging;
  }

  Spins copy() {
    Spins copy = new Spins(turns.length);
    System.arraycopy(spinAt, 0, copy.spinAt, 0, turns.length);
    System.arraycopy(lanes, 0, copy.lanes, 0, turns.length);
    System.arraycopy(turns, 0, copy.turns, 0, turns.length);
    System.arraycopy(served, 0, copy.served, 0, turns.length);
    copy.anySeen = anySeen;
    copy.allSpun = allSpun;
    copy.hanging = hanging;
    copy.yields = yields;
    return copy;
  }
}
