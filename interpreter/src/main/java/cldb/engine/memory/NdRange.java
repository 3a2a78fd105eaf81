package cldb.engine.memory;

import cldb.engine.fault.WorkItemId;
import cldb.engine.schedule.Schedule;
import java.util.Arrays;

/**
 * The work-items of a launch. A local size need not divide its global size: the last group is then
 * smaller. Dimensions that the range lacks have size 1 and offset 0.
 *
 * <p>A group is known by its place in the order of the launch, which the {@link Schedule} ties to
 * its ids. A work-item is known by its group and its local linear id.
 */
public final class NdRange {
  /** A power of two, and as much as any real device allows: CPUs go this far. */
  public static final int MAX_GROUP_SIZE = 8192;

  /** Large enough to spread a group's overhead, and small enough to replay at once. */
  private static final int CHOSEN_GROUP_SIZE = 256;

  private final Schedule schedule;
  private final int dimensions;
  private final long[] offset = {0, 0, 0};
  private final long[] global = {1, 1, 1};
  private final long[] local = {1, 1, 1};
  private final long[] groups = {1, 1, 1};

  /** The arrays have one entry for each of one to three dimensions. */
  public NdRange(long[] globalOffset, long[] globalSize, long[] localSize) {
    this(globalSize.length, globalOffset, globalSize, localSize, Schedule.PLAIN);
  }

  private NdRange(
      int dimensions, long[] globalOffset, long[] globalSize, long[] localSize, Schedule schedule) {
    this.dimensions = dimensions;
    this.schedule = schedule;
    for (int d = 0; d < dimensions; d++) {
      offset[d] = globalOffset[d];
      global[d] = globalSize[d];
      local[d] = localSize[d];
      groups[d] = Math.ceilDiv(global[d], local[d]);
    }
    if (Math.multiplyHigh(global[0], global[1]) != 0
        || (double) global[0] * global[1] * global[2] >= 0x1p62) {
      throw new ResourceException("the range " + this + " has more than 2^62 work-items");
    }
  }

  /** A local size that divides the global size, for launches that name none. */
  public static long[] chooseLocalSize(long[] globalSize) {
    long[] chosen = new long[globalSize.length];
    long room = CHOSEN_GROUP_SIZE;
    for (int d = 0; d < chosen.length; d++) {
      chosen[d] = Math.max(1, Math.min(room, globalSize[d]));
      while (globalSize[d] % chosen[d] != 0) {
        chosen[d]--;
      }
      room /= chosen[d];
    }
    return chosen;
  }

  /** The same work-items, in another order. */
  public NdRange under(Schedule other) {
    return new NdRange(dimensions, offset, global, local, other);
  }

  public Schedule schedule() {
    return schedule;
  }

  public int dimensions() {
    return dimensions;
  }

  public long globalOffset(int dimension) {
    return offset[dimension];
  }

  public long globalSize(int dimension) {
    return global[dimension];
  }

  public int localSize(int dimension) {
    return (int) local[dimension];
  }

  public long groups(int dimension) {
    return groups[dimension];
  }

  public long groupCount() {
    return groups[0] * groups[1] * groups[2];
  }

  /** The number of work-items in a full group. */
  public int groupSize() {
    return (int) (local[0] * local[1] * local[2]);
  }

  public boolean isUniform() {
    return global[0] % local[0] == 0 && global[1] % local[1] == 0 && global[2] % local[2] == 0;
  }

  /** A group's id in one dimension. */
  public long groupId(long group, int dimension) {
    long linearId = schedule.groupAt(group, groupCount());
    return switch (dimension) {
      case 0 -> linearId % groups[0];
      case 1 -> linearId / groups[0] % groups[1];
      default -> linearId / groups[0] / groups[1];
    };
  }

  /** A group's size in one dimension. */
  public int localSize(long group, int dimension) {
    long before = groupId(group, dimension) * local[dimension];
    return (int) Math.min(local[dimension], global[dimension] - before);
  }

  public int groupSize(long group) {
    return localSize(group, 0) * localSize(group, 1) * localSize(group, 2);
  }

  public boolean contains(WorkItemId item) {
    for (int d = 0; d < 3; d++) {
      if (Long.compareUnsigned(item.get(d) - offset[d], global[d]) >= 0) {
        return false;
      }
    }
    return true;
  }

  /** The place of a work-item's group in the order. */
  public long groupOf(WorkItemId item) {
    long group = 0;
    for (int d = 2; d >= 0; d--) {
      group = group * groups[d] + (item.get(d) - offset[d]) / local[d];
    }
    return schedule.placeOfGroup(group, groupCount());
  }

  /** A work-item's local linear id. */
  public int localIndexOf(WorkItemId item) {
    long group = groupOf(item);
    long index = 0;
    for (int d = 2; d >= 0; d--) {
      index = index * localSize(group, d) + (item.get(d) - offset[d]) % local[d];
    }
    return (int) index;
  }

  public WorkItemId workItem(long group, int localIndex) {
    long[] id = new long[3];
    int rest = localIndex;
    for (int d = 0; d < 3; d++) {
      int size = localSize(group, d);
      id[d] = offset[d] + groupId(group, d) * local[d] + rest % size;
      rest /= size;
    }
    return new WorkItemId(id[0], id[1], id[2]);
  }

  @Override
  public String toString() {
    return Arrays.toString(Arrays.copyOf(global, dimensions));
  }
}
