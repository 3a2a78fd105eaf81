package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.AND;
import static cldb.engine.jit.x86.Mnemonic.IMUL;
import static cldb.engine.jit.x86.Mnemonic.VMOVUPS;
import static cldb.engine.jit.x86.Mnemonic.VMOVUPS_STORE;
import static cldb.engine.jit.x86.Mnemonic.VPADDD;
import static cldb.engine.jit.x86.Mnemonic.VPAND;
import static cldb.engine.jit.x86.Mnemonic.VPBROADCASTD;
import static cldb.engine.jit.x86.Mnemonic.VPCMPEQD;
import static cldb.engine.jit.x86.Mnemonic.VPCMPGTD;
import static cldb.engine.jit.x86.Mnemonic.VPERM2I128;
import static cldb.engine.jit.x86.Mnemonic.VPMAXSD;
import static cldb.engine.jit.x86.Mnemonic.VPMINUD;
import static cldb.engine.jit.x86.Mnemonic.VPSUBD;
import static cldb.engine.jit.x86.Mnemonic.VSHUFPS;

import cldb.engine.exec.Detour;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.LaneConflicts;
import cldb.engine.jit.vector.LaneConflicts.Pair;
import cldb.engine.jit.vector.Node;
import cldb.engine.jit.x86.MachineOperand.Address;
import java.util.ArrayList;
import java.util.List;

/**
 * The exact test, for accesses that a batch makes once at most: no lane may make one before a lower
 * lane makes another to the same bytes. Each access leaves its offsets in a cell of the frame.
 */
final class PairTest extends MeetingTest {
  private static final int LANES = VectorFrame.LANES;
  private static final int VECTOR = MachineCode.VECTOR_BYTES;

  /** For more pairs it pays to find out first which accesses come near each other. */
  private static final int FEW_PAIRS = 12;

  private final List<Node> accesses;
  private final List<Pair> pairs;
  private final int cells;

  PairTest(MachineCode code, Values values, LaneConflicts.Doubt doubt) {
    super(code, values, doubt);
    accesses = doubt.accesses();
    pairs = doubt.pairs();
    cells = code.reserve(accesses.size() * VECTOR);
  }

  private Address cell(int access) {
    return Address.inFrame(cells + access * VECTOR);
  }

  /** Lanes that do not run keep negative offsets, which are near no others. */
  @Override
  void forget() {
    for (int access = 0; access < accesses.size(); access++) {
      long first = (long) access * LANES;
      code.store(
          VMOVUPS_STORE,
          true,
          code.ints(lane -> Integer.MIN_VALUE + (first + lane + 1) * 2 * Detour.LONGEST_ACCESS),
          cell(access));
    }
  }

  @Override
  void note(Node access, MachineOperand offsets, ActiveLanes active) {
    Address cell = cell(accesses.indexOf(access));
    code.store(VMOVUPS_STORE, true, active.choose(code, offsets, cell), cell);
  }

  @Override
  void test() {
    if (pairs.size() > FEW_PAIRS) {
      testNearPairs();
      return;
    }
    for (Pair pair : pairs) {
      test(
          cell(accesses.indexOf(pair.earlier())),
          pair.earlier().access().size(),
          cell(accesses.indexOf(pair.later())),
          pair.later().access().size());
    }
  }

  private void test(Address earlier, int earlierSize, Address later, int laterSize) {
    Virtual lastBytes = code.vector(VPADDD, code.eachInt(earlierSize - 1), earlier);
    Virtual firstBytes = code.vector(VMOVUPS, later);
    MachineOperand apart = code.eachInt(earlierSize + laterSize - 1);
    MachineOperand least = apart;
    for (int round = 0; round < ROUNDS; round++) {
      least =
          code.vector(
              VPMINUD,
              code.vector(VPSUBD, higher(round, lastBytes), lower(round, firstBytes)),
              least);
    }
    code.branch(
        ConditionCode.NOT_EQUAL,
        code.signs(code.vector(VPCMPEQD, least, apart)),
        ActiveLanes.ALL_BITS,
        code.giveUp);
  }

  /** Compares the bytes that each access spans with those of eight others at a time. */
  private void testNearPairs() {
    int size = 0;
    for (Node access : accesses) {
      size = Math.max(size, access.access().size());
    }
    int eights = Math.ceilDiv(accesses.size(), LANES);
    Address starts = Address.inFrame(code.reserve(eights * VECTOR));
    Address ends = Address.inFrame(code.reserve(eights * VECTOR));
    for (int eight = 0; eight < eights; eight++) {
      code.store(
          VMOVUPS_STORE,
          true,
          extremes(VPMINUD, eight * LANES),
          starts.plus((long) eight * VECTOR));
      code.store(
          VMOVUPS_STORE,
          true,
          code.vector(VPADDD, extremes(VPMAXSD, eight * LANES), code.eachInt(size)),
          ends.plus((long) eight * VECTOR));
    }

    int[][] partners = new int[accesses.size()][eights];
    for (Pair pair : pairs) {
      int earlier = accesses.indexOf(pair.earlier());
      partners[accesses.indexOf(pair.later())][earlier / LANES] |= 1 << earlier % LANES;
    }
    for (int later = 0; later < accesses.size(); later++) {
      Virtual start = code.vector(VPBROADCASTD, starts.plus((long) later * Integer.BYTES));
      Virtual end = code.vector(VPBROADCASTD, ends.plus((long) later * Integer.BYTES));
      for (int eight = 0; eight < eights; eight++) {
        if (partners[later][eight] != 0) {
          Virtual near =
              code.vector(
                  VPAND,
                  code.vector(VPCMPGTD, ends.plus((long) eight * VECTOR), start),
                  code.vector(VPCMPGTD, end, starts.plus((long) eight * VECTOR)));
          testEach(
              code.scalar(AND, false, code.signs(near), partners[later][eight]),
              cell(eight * LANES),
              cell(later),
              size);
        }
      }
    }
  }

  private void testEach(Virtual bits, Address firstEarlier, Address later, int size) {
    MachineInstruction none = MachineInstruction.label();
    code.branch(ConditionCode.EQUAL, bits, 0, none);
    code.forEachBit(
        bits,
        bit ->
            test(
                new Address(
                    Virtual.FRAME,
                    code.scalar(IMUL, false, bit, VECTOR),
                    firstEarlier.displacement()),
                size,
                later,
                size));
    code.add(none);
  }

  /** The least or greatest offset of each of eight accesses. */
  private MachineOperand extremes(Mnemonic extreme, int first) {
    List<MachineOperand> vectors = new ArrayList<>();
    for (int access = first; access < first + LANES; access++) {
      vectors.add(cell(Math.min(access, accesses.size() - 1)));
    }
    while (vectors.size() > 2) {
      MachineOperand one = vectors.removeFirst();
      MachineOperand other = vectors.removeFirst();
      vectors.add(
          code.vector(
              extreme,
              code.vector(VSHUFPS, one, other, 0x88),
              code.vector(VSHUFPS, one, other, 0xDD)));
    }
    return code.vector(
        extreme,
        code.vector(VPERM2I128, vectors.get(0), vectors.get(1), 0x20),
        code.vector(VPERM2I128, vectors.get(0), vectors.get(1), 0x31));
  }
}
