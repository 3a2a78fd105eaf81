package cldb.engine.sharing;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which instructions may bring two lanes of one sub-group to the same bytes. */
public final class LaneSharing {
  /** Stands for the memory of a pointer whose origin is unknown. */
  private static final Object ANYWHERE = new Object();

  /** Comparing more pairs of accesses would take longer than keeping their lanes in step. */
  private static final int MAX_PAIRS = 1 << 16;

  /** The places of a helper that is called in more ways than this count as unknown. */
  private static final int MAX_TOUCHES = 16;

  private final Survey survey;
  private final NdRange range;
  private final IdentityHashMap<Instruction, List<Touch>> touches = new IdentityHashMap<>();
  private final Set<Object> written = new HashSet<>();
  private final Set<Object> read = new HashSet<>();
  private int pairs;

  /** From the least to the most. */
  public enum Conflict {
    NONE,
    /** The order matters, but no program can tell lockstep from one lane after another by it. */
    IN_ORDER,
    NEEDS_LOCKSTEP
  }

  /**
   * An instruction's access to one memory.
   *
   * @param memory a root buffer, or the id of an allocation in local memory
   */
  private record Touch(
      Object memory,
      @Nullable Index offset,
      long size,
      boolean isWrite,
      @Nullable AtomicOp commutesAs,
      DigitLimits limits) {
    Touch anywhereInIt() {
      return new Touch(memory, null, size, isWrite, commutesAs, DigitLimits.NONE);
    }
  }

  private LaneSharing(BoundLaunch launch) {
    survey = new Survey(launch, List.of(), true);
    range = launch.range();
  }

  public static LaneSharing of(BoundLaunch launch) {
    LaneSharing sharing = new LaneSharing(launch);
    for (Summary summary : sharing.survey.summaries) {
      summary.byInstruction.forEach(
          (instruction, accesses) -> accesses.forEach(access -> sharing.note(instruction, access)));
    }
    return sharing;
  }

  private void note(Instruction instruction, Summary.Access access) {
    Set<Integer> targets = access.pointer().asPointer().targets();
    if (targets == null) {
      add(instruction, ANYWHERE, null, access);
      return;
    }
    for (int id : targets) {
      Allocation allocation = survey.allocation(id);
      Buffer buffer = allocation.buffer();
      Index offset = access.pointer().index();
      if (buffer != null) {
        Index inRoot = offset == null ? null : offset.plus(Index.of(buffer.offsetInRoot()));
        add(instruction, buffer.root(), inRoot, access);
      } else if (allocation.space() == AddressSpace.LOCAL) {
        add(instruction, id, offset, access);
      }
    }
  }

  private void add(
      Instruction instruction, Object memory, @Nullable Index offset, Summary.Access access) {
    (access.isWrite() ? written : read).add(memory);
    Touch touch =
        new Touch(
            memory, offset, access.size(), access.isWrite(), access.commutesAs(), access.limits());
    List<Touch> known = touches.computeIfAbsent(instruction, _ -> new ArrayList<>());
    Touch kept = known.size() < MAX_TOUCHES ? touch : touch.anywhereInIt();
    if (!known.contains(kept)) {
      known.add(kept);
    }
  }

  /** Whether it touches shared memory that the kernel may write. */
  public boolean mayConflict(Instruction instruction) {
    return touches.getOrDefault(instruction, List.of()).stream()
        .map(Touch::memory)
        .anyMatch(
            memory -> memory == ANYWHERE || written.contains(memory) || written.contains(ANYWHERE));
  }

  /** Whether it is the compare-and-exchange of a loop that retries an update, not of a lock. */
  public static boolean isRetried(Instruction instruction) {
    return instruction instanceof Instruction.Atomic atomic
        && atomic.op() == AtomicOp.COMPARE_EXCHANGE
        && !(atomic.value() instanceof Constant)
        && !(atomic.expected() instanceof Constant);
  }

  /** For two instructions, of which each lane runs {@code earlier} first. */
  public Conflict between(Instruction earlier, Instruction later) {
    Conflict worst = Conflict.NONE;
    for (Touch first : touches.getOrDefault(earlier, List.of())) {
      for (Touch second : touches.getOrDefault(later, List.of())) {
        if (mayMeet(first, second)) {
          if (!isOpenAnyway(earlier, first, later, second) && !lowerLaneIsFirst(first, second)) {
            return Conflict.NEEDS_LOCKSTEP;
          }
          worst = Conflict.IN_ORDER;
        }
      }
    }
    return worst;
  }

  private boolean mayMeet(Touch one, Touch other) {
    boolean isApart =
        one.memory != ANYWHERE && other.memory != ANYWHERE && !one.memory.equals(other.memory);
    boolean commutes = one.commutesAs != null && one.commutesAs == other.commutesAs;
    if (isApart || commutes || !(one.isWrite || other.isWrite)) {
      return false;
    }
    Index a = one.offset;
    Index b = other.offset;
    if (a == null || b == null || ++pairs > MAX_PAIRS) {
      return !lanes(one, other).isWithinGroup();
    }
    int lastLane = range.schedule().subGroupSize() - 1;
    long least = 1 - one.size;
    long most = other.size - 1;
    return a.max + one.size > b.min
        && b.max + other.size > a.min
        && !isAheadOf(one, other, lastLane)
        && !isAheadOf(other, one, lastLane)
        && !lanes(one, other).isWithinGroup(a, b, least, most)
        && !lanes(one, other).isWithinGroup(a.sealed(), b.sealed(), least, most);
  }

  private SameByteProof lanes(Touch one, Touch other) {
    return SameByteProof.ofLanes(range, one.limits, other.limits);
  }

  /**
   * An update that is retried checks what it has read, so it may come at any time. Where one store
   * scatters to a buffer that nobody reads, the race check tells of the turns that collide.
   */
  private boolean isOpenAnyway(Instruction earlier, Touch first, Instruction later, Touch second) {
    return (isRetried(earlier) && isRetried(later))
        || (isRetried(earlier) && !second.isWrite)
        || (isRetried(later) && !first.isWrite)
        || (earlier == later
            && (first.offset == null || second.offset == null)
            && !read.contains(first.memory)
            && !read.contains(ANYWHERE));
  }

  /** As in {@code t[id] += t[id + gap]}: a lane reads what only a later lane goes on to write. */
  private boolean lowerLaneIsFirst(Touch first, Touch second) {
    return first.isWrite != second.isWrite && isAheadOf(first, second, -1);
  }

  /** Whether one access, in any lane, lies beyond the other in the lane so many places further. */
  private boolean isAheadOf(Touch one, Touch other, int lanes) {
    Index a = one.offset;
    Index b = other.offset;
    if (a == null || b == null) {
      return false;
    }
    long step = lanes(one, other).stepAlongLanes(a);
    long furthest = b.base + b.counters.stream().mapToLong(Counter::reach).sum();
    return step > 0
        && Set.copyOf(a.terms).equals(Set.copyOf(b.terms))
        && a.base >= furthest + step * lanes + other.size;
  }
}
