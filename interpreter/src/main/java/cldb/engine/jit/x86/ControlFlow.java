package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.UNDEFINED;
import static cldb.engine.jit.x86.Mnemonic.VBLENDVPS;
import static cldb.engine.jit.x86.Mnemonic.VPANDN;
import static cldb.engine.jit.x86.Mnemonic.VPMOVSXDQ;
import static cldb.engine.jit.x86.Mnemonic.VPOR;

import cldb.engine.jit.vector.Node;
import cldb.engine.jit.vector.VectorBlock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Writes the ways between blocks, as {@code Divergence} has laid them. A way hands its lanes, and
 * their values for the phis, to the block that it leads to, and the code goes on in the block that
 * runs next.
 */
final class ControlFlow {
  private final MachineCode code;
  private final Values values;
  private final ScalarOps scalars;
  private final MachineInstruction[] labels;
  private final Virtual[] masks;
  private final ActiveLanes[] active;
  private final Map<Node, List<Virtual>> phis = new HashMap<>();

  /** By block, those below it at which lanes gather. */
  private final Map<VectorBlock, List<VectorBlock>> gatherings = new HashMap<>();

  private record Move(Virtual target, MachineOperand source) {}

  ControlFlow(MachineCode code, Values values, ScalarOps scalars, List<VectorBlock> blocks) {
    this.code = code;
    this.values = values;
    this.scalars = scalars;
    labels = new MachineInstruction[blocks.size()];
    masks = new Virtual[blocks.size()];
    active = new ActiveLanes[blocks.size()];
    for (VectorBlock block : blocks) {
      labels[block.index] = MachineInstruction.label();
      masks[block.index] = new Virtual(true);
      block.phis.forEach(this::declare);
      if (block.gathers) {
        gatherings.computeIfAbsent(block.parent, _ -> new ArrayList<>()).add(block);
      }
    }
  }

  private void declare(Node phi) {
    Virtual first = new Virtual(!Values.isScalar(phi));
    phis.put(
        phi, first.isVector && phi.isLong() ? List.of(first, new Virtual(true)) : List.of(first));
    if (!first.isVector) {
      values.setScalar(phi, first);
    } else if (phi.isTruth()) {
      values.setMask(phi, first);
    } else {
      values.setVectors(phi, List.copyOf(registers(phi)));
    }
  }

  private List<Virtual> registers(Node phi) {
    return Objects.requireNonNull(phis.get(phi));
  }

  private List<MachineOperand> choice(Node phi, int way) {
    Node value = phi.in(way);
    return Values.isScalar(phi)
        ? List.of(values.scalar(value))
        : phi.isTruth() ? List.of(values.mask(value)) : values.vectors(value);
  }

  /** Gives the lanes that run the block. One to which none have come is skipped. */
  ActiveLanes enter(VectorBlock block) {
    code.add(labels[block.index]);
    if (block.maskOwner != block) {
      active[block.index] = active[block.maskOwner.index];
    } else {
      active[block.index] =
          block.index == 0
              ? ActiveLanes.ALL
              : new ActiveLanes(masks[block.index], code.signs(masks[block.index]));
    }
    if (block.whenEmpty != null) {
      code.branch(
          ConditionCode.EQUAL, active[block.index].bits(), 0, labels[block.whenEmpty.index]);
    }
    return active[block.index];
  }

  void leave(VectorBlock block) {
    gatherings.getOrDefault(block, List.of()).forEach(this::prepare);
    Node condition = block.condition;
    ActiveLanes lanes = active[block.index];
    if (condition == null) {
      take(block, 0);
    } else if (condition.isUniform()) {
      int far = block.next.get(0).index > block.next.get(1).index ? 0 : 1;
      MachineInstruction taken = MachineInstruction.label();
      scalars.branch(condition, far == 0, taken);
      code.aside(taken, true, () -> take(block, far));
      take(block, 1 - far);
    } else {
      MachineOperand holds = values.mask(condition);
      handOver(block, block.successors.get(0), lanes.among(code, holds));
      handOver(block, block.successors.get(1), code.vector(VPANDN, holds, lanes.asMask(code)));
      code.jump(labels[block.next.getFirst().index]);
    }
  }

  /** Before any lane can come to a block where lanes gather. */
  private void prepare(VectorBlock block) {
    if (block.maskOwner == block && !hasOneSureWay(block)) {
      code.move(masks[block.index], code.eachInt(0));
    }
    for (Node phi : block.phis) {
      registers(phi).forEach(register -> code.add(UNDEFINED, true, register, null, null));
    }
  }

  /** Whether all lanes come to a block at once, and the code never gets there without that way. */
  private static boolean hasOneSureWay(VectorBlock block) {
    VectorBlock from = block.predecessors.getFirst();
    return block.predecessors.size() == 1
        && from == block.parent
        && (from.condition == null || !from.condition.isUniform());
  }

  private void take(VectorBlock block, int way) {
    handOver(block, block.successors.get(way), active[block.index].asMask(code));
    code.jump(labels[block.next.get(way).index]);
  }

  private void handOver(VectorBlock from, VectorBlock to, MachineOperand lanes) {
    int way = to.predecessors.indexOf(from);
    boolean joinsOthers = to.gathers && !comesFirst(from, to);
    List<MachineOperand> longLanes = joinsOthers ? code.widen(VPMOVSXDQ, lanes) : List.of();
    List<Move> moves = new ArrayList<>();
    for (Node phi : to.phis) {
      List<MachineOperand> choice = choice(phi, way);
      for (int part = 0; part < choice.size(); part++) {
        Virtual register = registers(phi).get(part);
        if (joinsOthers) {
          code.add(VBLENDVPS, true, register, register, choice.get(part)).c =
              phi.isLong() ? longLanes.get(part) : lanes;
        } else {
          moves.add(new Move(register, choice.get(part)));
        }
      }
    }
    if (to.maskOwner == to && joinsOthers) {
      code.add(VPOR, true, masks[to.index], masks[to.index], lanes);
    } else if (to.maskOwner == to) {
      moves.add(new Move(masks[to.index], lanes));
    }
    moveAtOnce(moves);
  }

  /** Whether no lanes can be waiting at a block when these come. */
  private static boolean comesFirst(VectorBlock from, VectorBlock to) {
    for (VectorBlock other : to.predecessors) {
      if (other.index < from.index) {
        return false;
      }
    }
    return from.loopDepth == to.loopDepth;
  }

  /** At the end of a turn, one phi may take the value of another. */
  private void moveAtOnce(List<Move> moves) {
    moves.removeIf(move -> move.target == move.source);
    Set<MachineOperand> targets = Collections.newSetFromMap(new IdentityHashMap<>());
    moves.forEach(move -> targets.add(move.target));
    moves.replaceAll(
        move -> {
          if (!targets.contains(move.source)) {
            return move;
          }
          Virtual copy = new Virtual(move.target.isVector);
          code.move(copy, move.source);
          return new Move(move.target, copy);
        });
    moves.forEach(move -> code.move(move.target, move.source));
  }
}
