package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.ADD;
import static cldb.engine.jit.x86.Mnemonic.BSR;
import static cldb.engine.jit.x86.Mnemonic.IMUL;
import static cldb.engine.jit.x86.Mnemonic.JMP;
import static cldb.engine.jit.x86.Mnemonic.LABEL;
import static cldb.engine.jit.x86.Mnemonic.LEA;
import static cldb.engine.jit.x86.Mnemonic.MOVSXD;
import static cldb.engine.jit.x86.Mnemonic.MOV_STORE;
import static cldb.engine.jit.x86.Mnemonic.SUB;
import static cldb.engine.jit.x86.Mnemonic.TZCNT;

import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.LaneConflicts;
import cldb.engine.jit.vector.Node;
import cldb.engine.jit.vector.NodeType;
import cldb.engine.jit.vector.Unvectorizable;
import cldb.engine.jit.vector.VectorBlock;
import cldb.engine.jit.vector.VectorGraph;
import cldb.engine.jit.x86.MachineOperand.Address;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes one region's graph as a routine, block after block and node after node. */
public final class RoutineWriter {
  private final VectorGraph graph;
  private final MachineCode code = new MachineCode();
  private final Values values;
  private final ScalarOps scalars;
  private final IntegerOps integers;
  private final VectorOps vectors;
  private final Loads loads;
  private final Stores stores;
  private final ControlFlow flow;
  private final List<MeetingTest> meetings = new ArrayList<>();
  private final RegionEnds ends;

  /** The code in pieces, since a node's piece grows when another form of it is asked for. */
  private final List<List<MachineInstruction>> pieces = new ArrayList<>();

  /** A routine's bytes, where in them it is called, and where another routine goes on with it. */
  public record Written(byte[] bytes, int entry, int body) {}

  private RoutineWriter(VectorGraph graph, List<LaneConflicts.Doubt> doubts) {
    this.graph = graph;
    if (graph.privateBytes() > 0) {
      code.reserve(graph.privateBytes());
    }
    values = new Values(code, graph.nodeCount());
    scalars = new ScalarOps(code, values);
    integers = new IntegerOps(code, values);
    vectors = new VectorOps(code, values, integers);
    loads = new Loads(code, values);
    stores = new Stores(code, values);
    flow = new ControlFlow(code, values, scalars, graph.blocks());
    ends = new RegionEnds(code, graph);
    doubts.forEach(doubt -> meetings.add(MeetingTest.of(code, values, doubt)));
  }

  /** Throws {@link Unvectorizable} if a frame has no room for it. */
  public static Written write(
      VectorGraph graph, List<LaneConflicts.Doubt> doubts, boolean isForWindows) {
    return new RoutineWriter(graph, doubts).write(isForWindows);
  }

  private Written write(boolean isForWindows) {
    goOnIn(new ArrayList<>());
    code.move(Virtual.FUEL, Address.inFrame(VectorFrame.FUEL));
    ends.beginRoutine();
    graph.blocks().forEach(this::write);
    ends.goOnWithNextRegion();
    code.add(code.giveUp);
    code.store(MOV_STORE, true, Virtual.LOG, Address.inFrame(VectorFrame.LOG_END));
    code.store(MOV_STORE, true, Virtual.FUEL, Address.inFrame(VectorFrame.FUEL));

    List<MachineInstruction> all = new ArrayList<>();
    pieces.forEach(all::addAll);
    dropNeedlessLogging(all);
    Allocator.dropUnneeded(all);
    if (new Allocator(all).allocate(code.reserve(MachineCode.VECTOR_BYTES)) > VectorFrame.LOG
        || stores.logBytes > VectorFrame.LOG_BYTES / 2) {
      throw new Unvectorizable("too large for a frame");
    }
    Assembler assembler = new Assembler(isForWindows);
    byte[] bytes = assembler.assemble(code.constants, all);
    return new Written(bytes, code.constants.size() * MachineCode.VECTOR_BYTES, assembler.body);
  }

  private void goOnIn(List<MachineInstruction> piece) {
    pieces.add(piece);
    code.continueIn(piece);
  }

  /** A store after which the batch cannot be given up is never undone. */
  private void dropNeedlessLogging(List<MachineInstruction> all) {
    Set<MachineInstruction> mayFailAfter = new HashSet<>(List.of(code.giveUp));
    List<MachineInstruction> kept = new ArrayList<>();
    boolean mayFail = false;
    // A way back leads to nothing new: a batch has ended, or a loop of the kernel has tested its
    // fuel.
    for (MachineInstruction instruction : all.reversed()) {
      if (instruction.mnemonic == JMP || instruction.destination == ends.done) {
        mayFail = false;
      }
      mayFail |= instruction.destination != null && mayFailAfter.contains(instruction.destination);
      if (instruction.mnemonic == LABEL && mayFail) {
        mayFailAfter.add(instruction);
      }
      if (mayFail || !instruction.isLogging) {
        kept.add(instruction);
      }
    }
    all.clear();
    all.addAll(kept.reversed());
  }

  private void write(VectorBlock block) {
    ActiveLanes active = flow.enter(block);
    if (block.index == 1) {
      meetings.forEach(MeetingTest::beginBatch);
    }
    block.phis.forEach(phi -> pieces.add(values.instructions(phi)));
    for (Node node : block.nodes) {
      goOnIn(values.instructions(node));
      write(node, active);
    }
    goOnIn(new ArrayList<>());
    if (block.isLatch && block.loopDepth > 1) {
      endTurn(block);
    }
    flow.leave(block);
  }

  private void write(Node node, ActiveLanes active) {
    for (MeetingTest meeting : meetings) {
      meeting.before(node, active);
    }
    switch (node.type) {
      case CONSTANT -> {}
      case LOAD -> loads.load(node, active);
      case PART -> loads.part(node);
      case STORE -> stores.store(node, active);
      case ATOMIC -> stores.add(node, active);
      case FILL -> stores.fill(node, active);
      case GIVE_UP_IF -> {
        if (node.in(0).isUniform()) {
          scalars.branch(node.in(0), true, code.giveUp);
        } else {
          code.giveUpIfAny(values.mask(node.in(0)), active);
        }
      }
      case REQUIRE_BELOW -> requireBelow(node, active);
      case KEEP -> keep(node.in(0), Address.inFrame((int) node.bits));
      case END_BATCH -> endBatch(node.in(0));
      default -> {
        if (ScalarOps.canWrite(node)) {
          values.setScalar(node, scalars.write(node));
        } else {
          vectors.write(node);
        }
      }
    }
  }

  private void requireBelow(Node node, ActiveLanes active) {
    Node value = node.in(0);
    if (!value.varies() && !node.in(2).varies()) {
      requireEndsBelow(values.scalar(value), value.stride, node.in(1), active);
    } else if (value.isWidened()) {
      code.giveUpIfAny(
          integers.compareInts("ULE", values.vector(node.in(4)), values.vector(value.in(0))),
          active);
    } else {
      code.giveUpIfAny(
          code.narrow(
              List.of(
                  integers.compareLongs("ULE", node.in(3), value, 0),
                  integers.compareLongs("ULE", node.in(3), value, 1)),
              false),
          active);
    }
  }

  /** Where the first and the last lane do not pass, the first and last of those that run may. */
  private void requireEndsBelow(MachineOperand first, long stride, Node bound, ActiveLanes active) {
    MachineOperand limit = values.scalar(bound);
    MachineInstruction fails =
        stride == 0 || active.mask() == null ? code.giveUp : MachineInstruction.label();
    long span = stride * (VectorFrame.LANES - 1);
    code.branch(
        ConditionCode.NOT_BELOW,
        true,
        span < 0 ? code.scalar(ADD, true, first, span) : first,
        values.lessened(bound, Math.abs(span)),
        fails);
    if (fails != code.giveUp) {
      code.aside(
          fails,
          true,
          () -> {
            for (Mnemonic end : List.of(TZCNT, BSR)) {
              Virtual step = code.scalar(IMUL, true, code.load(end, false, active.bits()), stride);
              code.branch(
                  ConditionCode.NOT_BELOW,
                  true,
                  code.scalar(ADD, true, step, first),
                  limit,
                  code.giveUp);
            }
          });
    }
  }

  private void keep(Node value, Address cell) {
    MachineOperand bits = values.scalar(value);
    code.store(MOV_STORE, true, value.isLong() ? bits : code.load(MOVSXD, true, bits), cell);
  }

  /** No loop may run for ever, or fill the log. */
  private void endTurn(VectorBlock latch) {
    int work = 1;
    boolean writes = false;
    for (VectorBlock block : graph.blocks().subList(latch.loop.index, latch.index)) {
      work += block.nodes.size();
      for (Node node : block.nodes) {
        writes |= node.type == NodeType.STORE || node.type == NodeType.ATOMIC;
        work +=
            node.type == NodeType.FILL
                ? (int) (node.in(1).bits - node.in(0).bits) / MachineCode.VECTOR_BYTES
                : 0;
      }
    }
    code.update(SUB, Virtual.FUEL, work);
    code.requireFuel(code.giveUp);
    if (writes) {
      code.branch(
          ConditionCode.ABOVE,
          true,
          Virtual.LOG,
          code.load(LEA, true, Address.inFrame(VectorFrame.LOG + VectorFrame.LOG_BYTES / 2)),
          code.giveUp);
    }
  }

  private void endBatch(Node nextRegions) {
    meetings.forEach(MeetingTest::endBatch);
    ends.endBatch(values.vector(nextRegions));
  }
}
