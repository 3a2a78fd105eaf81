package cldb.engine.jit.graph;

import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * Finds the registers that hold the same value in every work-item of a group, such as the counter
 * of a loop with a barrier in it.
 *
 * <p>A register varies if it comes from an id or from memory, or is assigned between a branch that
 * varies and the block where that branch's ways meet again. If a barrier lies there too, work-items
 * may fall out of step, and then nothing counts as the same.
 */
public final class Uniformity {
  private final Unit unit;
  private final BitSet varying = new BitSet();
  private final BitSet divergent = new BitSet();

  /** The registers that vary by their operands, whatever way the work-items take. */
  private final BitSet personal = new BitSet();

  /** Those among them that are worked out from an id. */
  private final BitSet positional = new BitSet();

  private final Block end = new Block();
  private final Map<Block, Block> meetingPoints = new HashMap<>();
  private boolean inStep = true;

  public Uniformity(Unit unit) {
    this.unit = unit;
    unit.inputs.forEach((register, input) -> varying.set(register.index(), input.varies()));
    personal.or(varying);
    positional.or(varying);
    for (int known = -1; known != personal.cardinality() + positional.cardinality(); ) {
      known = personal.cardinality() + positional.cardinality();
      unit.blocks.forEach(this::spreadByOperands);
    }
    findMeetingPoints();
    for (int known = -1; inStep && known != progress(); ) {
      known = progress();
      unit.blocks.forEach(this::spread);
    }
  }

  private int progress() {
    return varying.cardinality() + divergent.cardinality();
  }

  /** Whether all work-items always come to the same barrier. */
  public boolean isInStep() {
    return inStep;
  }

  public boolean isUniform(Register register) {
    return inStep && !varying.get(register.index());
  }

  /**
   * A guess at how an index grows from one work-item to the next, if they have come the same way. A
   * loop's counter stays, and what is made from an id mostly leads to the next element.
   */
  public OptionalInt likelyStride(Register register) {
    if (!personal.get(register.index())) {
      return OptionalInt.of(0);
    }
    return positional.get(register.index()) ? OptionalInt.of(1) : OptionalInt.empty();
  }

  private void spreadByOperands(Block block) {
    for (Op op : block.ops) {
      if (op.target() != null && (!op.isPure() || readsAny(op, personal))) {
        personal.set(op.target().index());
        if (op.isPure() && readsAny(op, positional)) {
          positional.set(op.target().index());
        }
      }
    }
  }

  private void spread(Block block) {
    boolean apart = divergent.get(block.index);
    for (Op op : block.ops) {
      if (op.target() != null && (apart || !op.isPure() || readsAny(op, varying))) {
        varying.set(op.target().index());
      }
    }
    inStep &= !apart || block.exit().action() != Action.Simple.BARRIER;
    // The ways of a branch inside a divergent stretch meet inside it too.
    if (!apart && block.successors.size() > 1 && readsAny(block.exit(), varying)) {
      Block meeting = meetingPoints.getOrDefault(block, end);
      for (Block way : block.successors) {
        for (Block passed :
            Graphs.postorder(way, at -> at == meeting ? List.of() : at.successors)) {
          divergent.set(passed.index, passed != meeting || divergent.get(passed.index));
        }
      }
    }
  }

  private static boolean readsAny(Op op, BitSet registers) {
    for (Operand operand : op.operands()) {
      if (operand instanceof Register register && registers.get(register.index())) {
        return true;
      }
    }
    return false;
  }

  /** Each block's immediate post-dominator, by refining guesses until they hold. */
  private void findMeetingPoints() {
    Map<Block, List<Block>> predecessors = new HashMap<>();
    for (Block block : unit.blocks) {
      for (Block successor : successorsOf(block)) {
        predecessors.computeIfAbsent(successor, _ -> new ArrayList<>()).add(block);
      }
    }
    List<Block> order = Graphs.postorder(end, at -> predecessors.getOrDefault(at, List.of()));
    // A loop that never ends has no such point; and a work-item in it keeps the others waiting.
    Map<Block, Integer> ranks = new HashMap<>();
    order.forEach(block -> ranks.put(block, ranks.size()));
    inStep = order.size() == unit.blocks.size() + 1;
    meetingPoints.put(end, end);
    for (boolean changed = inStep; changed; ) {
      changed = false;
      for (Block block : order.reversed().subList(1, order.size())) {
        Block meeting = null;
        for (Block successor : successorsOf(block)) {
          if (meetingPoints.containsKey(successor)) {
            meeting = meeting == null ? successor : meet(meeting, successor, ranks);
          }
        }
        changed |= meeting != null && meetingPoints.put(block, meeting) != meeting;
      }
    }
  }

  private List<Block> successorsOf(Block block) {
    return block.successors.isEmpty() ? List.of(end) : block.successors;
  }

  private Block meet(Block one, Block other, Map<Block, Integer> ranks) {
    Block first = one;
    Block second = other;
    while (first != second) {
      if (ranks.getOrDefault(first, 0) < ranks.getOrDefault(second, 0)) {
        first = Objects.requireNonNull(meetingPoints.get(first));
      } else {
        second = Objects.requireNonNull(meetingPoints.get(second));
      }
    }
    return first;
  }
}
