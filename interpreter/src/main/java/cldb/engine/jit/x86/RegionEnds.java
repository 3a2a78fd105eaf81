package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.ADD;
import static cldb.engine.jit.x86.Mnemonic.IMUL;
import static cldb.engine.jit.x86.Mnemonic.JMP_TO;
import static cldb.engine.jit.x86.Mnemonic.LEA;
import static cldb.engine.jit.x86.Mnemonic.MOV;
import static cldb.engine.jit.x86.Mnemonic.MOV_STORE;
import static cldb.engine.jit.x86.Mnemonic.MOV_STORE_BYTE;
import static cldb.engine.jit.x86.Mnemonic.SHR;
import static cldb.engine.jit.x86.Mnemonic.SUB;
import static cldb.engine.jit.x86.Mnemonic.VMOVUPS_STORE;
import static cldb.engine.jit.x86.Mnemonic.VPAND;
import static cldb.engine.jit.x86.Mnemonic.VPBROADCASTD;
import static cldb.engine.jit.x86.Mnemonic.VPCMPEQD;
import static cldb.engine.jit.x86.Mnemonic.VPOR;

import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.VectorGraph;
import cldb.engine.jit.x86.MachineOperand.Address;
import cldb.engine.jit.x86.MachineOperand.Immediate;

/** Writes the end of each batch, and the way on to the next region's routine after the last. */
final class RegionEnds {
  /** Where the code goes when no batch is left. */
  final MachineInstruction done = MachineInstruction.label();

  private final MachineCode code;
  private final VectorGraph graph;
  private final int[] exits;

  // The bits that any, and that all, of the next regions have had in each lane.
  private final Virtual any = new Virtual(true);
  private final Virtual all = new Virtual(true);

  RegionEnds(MachineCode code, VectorGraph graph) {
    this.code = code;
    this.graph = graph;
    exits = graph.meetings().exits();
  }

  void beginRoutine() {
    code.move(any, code.eachInt(0));
    code.move(all, code.eachInt(-1));
    emptyLog();
  }

  private void emptyLog() {
    code.add(LEA, true, Virtual.LOG, null, Address.inFrame(VectorFrame.LOG));
  }

  void endBatch(MachineOperand nextRegions) {
    Address counter = Address.inFrame(VectorFrame.ITEMS_LEFT);
    Virtual before = code.load(MOV, false, counter);
    if (exits.length == 0) {
      code.store(VMOVUPS_STORE, true, nextRegions, Address.inFrame(VectorFrame.NEXT_REGION));
    } else {
      noteExits(
          nextRegions,
          code.scalar(
              SUB, false, code.load(MOV, false, Address.inFrame(VectorFrame.ITEMS)), before));
    }
    Virtual left = code.scalar(ADD, false, before, -VectorFrame.LANES);
    code.store(MOV_STORE, false, left, counter);
    emptyLog();
    code.branch(ConditionCode.EQUAL, left, 0, done);
  }

  private void noteExits(MachineOperand nextRegions, Virtual item) {
    Virtual batch = code.scalar(SHR, false, item, Integer.numberOfTrailingZeros(VectorFrame.LANES));
    for (int exit = 0; exit < exits.length; exit++) {
      code.store(
          MOV_STORE_BYTE,
          false,
          code.signs(code.vector(VPCMPEQD, nextRegions, code.eachInt(exits[exit]))),
          new Address(Virtual.FRAME, batch, VectorFrame.exit(exit)));
    }
    code.add(VPOR, true, any, any, nextRegions);
    code.add(VPAND, true, all, all, nextRegions);
  }

  /** Takes the group across its meeting and jumps to the next routine, if the frame allows that. */
  void goOnWithNextRegion() {
    MachineInstruction returns = MachineInstruction.label();
    code.add(done);
    Virtual items = code.load(MOV, false, Address.inFrame(VectorFrame.ITEMS_TO_CHAIN));
    code.branch(ConditionCode.EQUAL, items, 0, returns);
    Virtual next = agreedRegion(returns);
    Virtual entry =
        code.scalar(
            ADD, false, next, code.load(MOV, false, Address.inFrame(VectorFrame.BODY_TABLE)));
    Virtual body =
        code.load(
            MOV,
            true,
            new Address(
                Virtual.FRAME, code.scalar(IMUL, false, entry, Long.BYTES), VectorFrame.body(0)));
    code.branch(ConditionCode.EQUAL, true, body, new Immediate(0), returns);
    code.add(
        SUB,
        true,
        Virtual.FUEL,
        Virtual.FUEL,
        code.scalar(IMUL, true, items, Math.ceilDiv(graph.nodeCount(), VectorFrame.LANES)));
    code.requireFuel(returns);

    for (int slot : graph.keeps()) {
      put(get(VectorFrame.keptNext(slot)), VectorFrame.kept(slot));
    }
    Virtual posted = get(VectorFrame.POSTED);
    put(get(VectorFrame.SHOWN), VectorFrame.POSTED);
    put(posted, VectorFrame.SHOWN);
    Address barriers = Address.inFrame(VectorFrame.BARRIERS_PASSED);
    code.store(
        MOV_STORE, false, code.scalar(ADD, false, code.load(MOV, false, barriers), 1), barriers);
    code.store(MOV_STORE, false, next, Address.inFrame(VectorFrame.REGION));
    code.store(MOV_STORE, false, items, Address.inFrame(VectorFrame.ITEMS_LEFT));
    put(Virtual.FUEL, VectorFrame.FUEL);
    code.add(JMP_TO, false, null, null, body);
    code.add(returns);
  }

  private Virtual agreedRegion(MachineInstruction otherwise) {
    if (exits.length == 0) {
      return code.load(MOV, false, Address.inFrame(VectorFrame.NEXT_REGION));
    }
    Virtual first = code.vector(VPBROADCASTD, any);
    Virtual agree =
        code.vector(VPAND, code.vector(VPCMPEQD, first, any), code.vector(VPCMPEQD, first, all));
    code.branch(ConditionCode.NOT_EQUAL, code.signs(agree), ActiveLanes.ALL_BITS, otherwise);
    return code.firstLane(any, false);
  }

  private Virtual get(int offset) {
    return code.load(MOV, true, Address.inFrame(offset));
  }

  private void put(Virtual value, int offset) {
    code.store(MOV_STORE, true, value, Address.inFrame(offset));
  }
}
