package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.MOV_STORE;
import static cldb.engine.jit.x86.Mnemonic.VPERMD;

import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.LaneConflicts;
import cldb.engine.jit.vector.MemoryAccess;
import cldb.engine.jit.vector.Node;
import cldb.engine.jit.x86.MachineOperand.Address;
import cldb.engine.jit.x86.MachineOperand.Immediate;
import java.util.Set;

/**
 * Tests at the end of a batch that its lanes have not met in one allocation in a way that tells
 * them from work-items that run one after another. Offsets are compared as ints.
 */
abstract sealed class MeetingTest permits PairTest, RangeTest {
  /** The 28 pairs of a higher and a lower lane, and four of them again, take so many vectors. */
  static final int ROUNDS = 4;

  private static final String HIGHER = "12233344445555566666677777777777";
  private static final String LOWER = "00101201230123401234501234560123";

  final MachineCode code;
  private final Values values;
  private final Set<Node> accesses;

  /** Not zero once the batch has made one of the accesses. */
  private final Address isDue;

  MeetingTest(MachineCode code, Values values, LaneConflicts.Doubt doubt) {
    this.code = code;
    this.values = values;
    accesses = Set.copyOf(doubt.accesses());
    isDue = Address.inFrame(code.reserve(Integer.BYTES));
  }

  static MeetingTest of(MachineCode code, Values values, LaneConflicts.Doubt doubt) {
    return doubt.pairs().isEmpty()
        ? new RangeTest(code, values, doubt)
        : new PairTest(code, values, doubt);
  }

  abstract void forget();

  abstract void note(Node access, MachineOperand offsets, ActiveLanes active);

  abstract void test();

  final void beginBatch() {
    code.store(MOV_STORE, false, new Immediate(0), isDue);
    forget();
  }

  final void before(Node node, ActiveLanes active) {
    if (accesses.contains(node)) {
      code.store(MOV_STORE, false, active.bits(), isDue);
      note(node, values.vector(node.in(MemoryAccess.OFFSET)), active);
    }
  }

  final void endBatch() {
    MachineInstruction passed = MachineInstruction.label();
    code.branch(ConditionCode.EQUAL, isDue, 0, passed);
    test();
    code.add(passed);
  }

  /** The higher lane of each pair of one round. */
  final Virtual higher(int round, MachineOperand vector) {
    return pick(HIGHER, round, vector);
  }

  final Virtual lower(int round, MachineOperand vector) {
    return pick(LOWER, round, vector);
  }

  private Virtual pick(String lanes, int round, MachineOperand vector) {
    return code.vector(
        VPERMD, code.ints(lane -> lanes.charAt(round * VectorFrame.LANES + lane) - '0'), vector);
  }
}
