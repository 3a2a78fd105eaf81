package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.ADD;
import static cldb.engine.jit.x86.Mnemonic.AND;
import static cldb.engine.jit.x86.Mnemonic.VPADDD;
import static cldb.engine.jit.x86.Mnemonic.VPAND;
import static cldb.engine.jit.x86.Mnemonic.VPCMPGTD;
import static cldb.engine.jit.x86.Mnemonic.VPMAXSD;
import static cldb.engine.jit.x86.Mnemonic.VPMINSD;
import static cldb.engine.jit.x86.Mnemonic.VPOR;
import static cldb.engine.jit.x86.Mnemonic.VPSLLVD;
import static cldb.engine.jit.x86.Mnemonic.VPSRLD;
import static cldb.engine.jit.x86.Mnemonic.VPSUBD;
import static cldb.engine.jit.x86.Mnemonic.VSHUFPS;

import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.LaneConflicts;
import cldb.engine.jit.vector.MemoryAccess;
import cldb.engine.jit.vector.Node;
import cldb.engine.jit.vector.NodeType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The test for accesses in loops, of which only a summary is kept. It passes the two usual ways to
 * deal memory out: each lane has a range of its own, or the lanes take the elements by turns.
 */
final class RangeTest extends MeetingTest {
  /** The loads that get a summary of their own. All writes share one. */
  private static final int MAX_LOADS = 6;

  private static final int ALL_TURNS = ActiveLanes.ALL_BITS;

  private final List<Summary> summaries = new ArrayList<>(List.of(new Summary()));
  private final Map<Node, Summary> byAccess = new HashMap<>();

  /** The size of the elements that lanes would take by turns. */
  private int elementSize;

  private static final class Summary {
    final Virtual firstBytes = new Virtual(true);
    final Virtual lastBytes = new Virtual(true);

    /** A bit for each distance, modulo the lanes, from a lane's number to that of an element. */
    final Virtual turns = new Virtual(true);
  }

  RangeTest(MachineCode code, Values values, LaneConflicts.Doubt doubt) {
    super(code, values, doubt);
    for (Node access : doubt.accesses()) {
      boolean isLoad = access.type == NodeType.LOAD;
      if (isLoad && summaries.size() <= MAX_LOADS) {
        summaries.add(new Summary());
      }
      byAccess.put(access, isLoad ? summaries.getLast() : summaries.getFirst());
      long stride = access.in(MemoryAccess.ADDRESS).likelyStride;
      if (!isLoad) {
        elementSize =
            Math.max(
                elementSize, Integer.highestOneBit(Math.max(access.access().size(), (int) stride)));
      }
    }
  }

  @Override
  void forget() {
    for (Summary summary : summaries) {
      code.move(summary.firstBytes, code.eachInt(Integer.MAX_VALUE));
      code.move(summary.lastBytes, code.eachInt(Integer.MIN_VALUE));
      code.move(summary.turns, code.eachInt(0));
    }
  }

  @Override
  void note(Node access, MachineOperand offsets, ActiveLanes active) {
    Summary summary = Objects.requireNonNull(byAccess.get(access));
    int size = access.access().size();
    Virtual lastBytes = code.vector(VPADDD, offsets, code.eachInt(size - 1));
    code.add(
        VPMINSD,
        true,
        summary.firstBytes,
        summary.firstBytes,
        active.choose(code, offsets, summary.firstBytes));
    code.add(
        VPMAXSD,
        true,
        summary.lastBytes,
        summary.lastBytes,
        active.choose(code, lastBytes, summary.lastBytes));

    MachineOperand turns = size > elementSize ? code.eachInt(ALL_TURNS) : turn(offsets);
    if (size <= elementSize
        && 1L << Math.min(Integer.SIZE, access.in(MemoryAccess.OFFSET).zeros) < size) {
      turns = code.vector(VPOR, turns, turn(lastBytes));
    }
    code.add(VPOR, true, summary.turns, summary.turns, active.among(code, turns));
  }

  private Virtual turn(MachineOperand bytes) {
    Virtual distances =
        code.vector(
            VPSUBD,
            code.shift(VPSRLD, bytes, Integer.numberOfTrailingZeros(elementSize)),
            code.steps(1));
    return code.vector(
        VPSLLVD,
        code.eachInt(1),
        code.vector(VPAND, distances, code.eachInt(VectorFrame.LANES - 1)));
  }

  @Override
  void test() {
    Summary writes = summaries.getFirst();
    for (Summary other : summaries) {
      MachineInstruction passed = MachineInstruction.label();
      Virtual turns = code.vector(VPOR, writes.turns, other.turns);
      turns = code.vector(VPOR, turns, code.upperHalf(turns));
      turns = code.vector(VPOR, turns, code.vector(VSHUFPS, turns, turns, 0x4E));
      Virtual bits =
          code.firstLane(code.vector(VPOR, turns, code.vector(VSHUFPS, turns, turns, 0xB1)), false);
      code.branch(
          ConditionCode.EQUAL,
          code.scalar(AND, false, bits, code.scalar(ADD, false, bits, -1)),
          0,
          passed);
      requireApart(writes, other);
      if (other != writes) {
        requireApart(other, writes);
      }
      code.add(passed);
    }
  }

  private void requireApart(Summary ofHigher, Summary ofLower) {
    MachineOperand apart = code.eachInt(-1);
    for (int round = 0; round < ROUNDS; round++) {
      Virtual after =
          code.vector(
              VPCMPGTD, higher(round, ofHigher.firstBytes), lower(round, ofLower.lastBytes));
      Virtual before =
          code.vector(
              VPCMPGTD, lower(round, ofLower.firstBytes), higher(round, ofHigher.lastBytes));
      apart = code.vector(VPAND, code.vector(VPOR, after, before), apart);
    }
    code.branch(ConditionCode.NOT_EQUAL, code.signs(apart), ActiveLanes.ALL_BITS, code.giveUp);
  }
}
