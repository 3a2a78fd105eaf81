package cldb.engine.sharing;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.memory.NdRange;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one buffer that an instruction can come to, in all work-items of a launch. Places
 * count from the start of the root buffer.
 *
 * @param from the lowest byte
 * @param to the end of the highest
 * @param offset where the access begins, if that is known
 * @param commutesAs the operation of an atomic that can change places with others of its kind
 * @param lastPositions for each dimension, the highest global id less the offset that gets here
 */
record Reach(
    long from,
    long to,
    @Nullable Index offset,
    long size,
    boolean isWrite,
    @Nullable AtomicOp commutesAs,
    List<Long> lastPositions) {

  /** An id or a counter from 0 to {@code last}, which moves an access by {@code stride}. */
  private record Axis(long stride, long last, boolean partsGroups) implements Comparable<Axis> {
    @Override
    public int compareTo(Axis other) {
      return Long.compare(stride, other.stride);
    }
  }

  /** Whether two work-groups, one with each access, give the same result in either order. */
  boolean commutesWith(Reach other, NdRange range) {
    if (to <= other.from || other.to <= from) {
      return true;
    }
    if (commutesAs != null && commutesAs == other.commutesAs && size == other.size) {
      return true;
    }
    Index both = offset == null ? null : offset.join(other.offset);
    return both != null && keepsGroupsApart(axes(both, other, range), Math.max(size, other.size));
  }

  private Axis[] axes(Index index, Reach other, NdRange range) {
    Axis[] axes = new Axis[Index.IDS + 1];
    axes[Index.IDS] = new Axis(index.stride, index.count, false);
    for (int d = 0; d < Index.LOCAL; d++) {
      long ofGroup = index.factor(d);
      long ofItem = index.factor(Index.LOCAL + d);
      long last = Math.max(lastPositions.get(d), other.lastPositions.get(d));
      int items = range.localSize(d);
      if (ofGroup % items == 0 && ofGroup / items == ofItem) {
        // The two make up the global id, which a test such as x < width may have cut short.
        axes[d] = new Axis(Math.abs(ofItem), last, last >= items);
        axes[Index.LOCAL + d] = new Axis(0, 0, false);
      } else {
        axes[d] = new Axis(Math.abs(ofGroup), last / items, last >= items);
        axes[Index.LOCAL + d] = new Axis(Math.abs(ofItem), items - 1, false);
      }
    }
    return axes;
  }

  /**
   * As with the digits of a number, an address tells an axis's value if that axis and all coarser
   * ones each step over everything that the finer ones span.
   */
  private static boolean keepsGroupsApart(Axis[] axes, long size) {
    Arrays.sort(axes);
    long span = size;
    boolean mustStepOver = false;
    for (Axis axis : axes) {
      mustStepOver |= axis.partsGroups;
      if (mustStepOver && axis.last > 0 && axis.stride < span) {
        return false;
      }
      span += axis.stride * axis.last;
    }
    return true;
  }
}
