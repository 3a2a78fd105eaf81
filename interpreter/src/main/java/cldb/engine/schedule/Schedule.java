package cldb.engine.schedule;

import java.util.OptionalLong;
import java.util.SplittableRandom;

/**
 * What decides the order of one launch. With no seed, groups and work-items go by their linear ids.
 *
 * @param subGroupSize the lanes of a full sub-group, which are neighbours by linear id
 * @param lockstep whether those lanes reach memory together, one access at a time
 * @param seed shuffles the groups and the work-items of each, and fills new memory
 */
public record Schedule(int subGroupSize, boolean lockstep, OptionalLong seed) {
  /** For a range that belongs to no launch yet. */
  public static final Schedule PLAIN = new Schedule(1, false, OptionalLong.empty());

  public boolean isShuffled() {
    return seed.isPresent();
  }

  /** The linear id of the group that has this place in the order. */
  public long groupAt(long place, long groups) {
    return isShuffled() ? new Permutation(groups, seed.getAsLong()).apply(place) : place;
  }

  /** The inverse of {@link #groupAt}. */
  public long placeOfGroup(long linearId, long groups) {
    return isShuffled() ? new Permutation(groups, seed.getAsLong()).invert(linearId) : linearId;
  }

  /** What is left to chance in the group with this place. There must be a seed. */
  public SplittableRandom chanceIn(long group) {
    return new SplittableRandom(Permutation.mix(seed.orElseThrow(), group));
  }

  /** The local linear id of the work-item that has the last turn when all take part. */
  public int lastItem(long group, int size) {
    return isShuffled() ? shuffledItems(group, size)[size - 1] : size - 1;
  }

  /** The local linear ids of a group's work-items, in the order of their turns. */
  int[] shuffledItems(long group, int size) {
    int together = lockstep ? subGroupSize : 1;
    int[] units = new int[Math.ceilDiv(size, together)];
    SplittableRandom chance = chanceIn(group);
    for (int unit = 0; unit < units.length; unit++) {
      int place = chance.nextInt(unit + 1);
      units[unit] = units[place];
      units[place] = unit;
    }
    int[] order = new int[size];
    int turn = 0;
    for (int unit : units) {
      for (int item = unit * together; item < Math.min(size, (unit + 1) * together); item++) {
        order[turn++] = item;
      }
    }
    return order;
  }

  /** Another seed for each of a run's buffers. */
  public static long seedFor(long seed, long number) {
    return Permutation.mix(seed, number);
  }
}
