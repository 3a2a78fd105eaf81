package cldb.engine.sharing;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one buffer that an instruction can come to, in all work-items of a launch. Places
 * count from the start of the root buffer.
 *
 * @param from the lowest byte
 * @param to the end of the highest
 * @param offset where the access begins, if that is known
 * @param commutesAs the operation of an atomic that can change places with others of its kind
 */
record Reach(
    long from,
    long to,
    @Nullable Index offset,
    long size,
    boolean isWrite,
    @Nullable AtomicOp commutesAs,
    DigitLimits limits) {

  static Reach of(Summary.Access access, Buffer buffer) {
    Index index = access.pointer().index();
    long start = buffer.offsetInRoot();
    long size = access.size();
    long end = index == null ? Index.LIMIT : index.max + size;
    // An atomic that is misaligned, or lies partly outside its buffer, is not one step.
    boolean isWhole =
        access.isAtomic()
            && (access.pointer().alignment() | start) % size == 0
            && (end <= buffer.size() || buffer.size() % size == 0);
    return new Reach(
        start + (index == null ? 0 : Math.max(0, index.min)),
        start + Math.min(buffer.size(), end),
        index == null ? null : index.plus(Index.of(start)),
        size,
        access.isWrite(),
        isWhole ? access.commutesAs() : null,
        access.limits());
  }

  /**
   * Whether two work-groups, or else any two work-items, one with each access, give the same result
   * in either order.
   */
  boolean commutesWith(Reach other, NdRange range, boolean betweenItems) {
    if (to <= other.from || other.to <= from) {
      return true;
    }
    if (commutesAs != null && commutesAs == other.commutesAs && size == other.size) {
      return true;
    }
    SameByteProof meeting =
        betweenItems
            ? SameByteProof.ofItems(range, limits, other.limits)
            : new SameByteProof(range, limits, other.limits);
    if (offset == null || other.offset == null) {
      return meeting.isWithinGroup();
    }
    long least = 1 - size;
    long most = other.size - 1;
    return meeting.isWithinGroup(offset, other.offset, least, most)
        || meeting.isWithinGroup(offset.sealed(), other.offset.sealed(), least, most)
        || meeting.isWithinGroup(offset.unsealed(), other.offset.unsealed(), least, most);
  }
}
