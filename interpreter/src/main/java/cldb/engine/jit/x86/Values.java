package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.ADD;
import static cldb.engine.jit.x86.Mnemonic.AND;
import static cldb.engine.jit.x86.Mnemonic.SAR;
import static cldb.engine.jit.x86.Mnemonic.VPADDD;
import static cldb.engine.jit.x86.Mnemonic.VPADDQ;
import static cldb.engine.jit.x86.Mnemonic.VPCMPEQD;
import static cldb.engine.jit.x86.Mnemonic.VPMOVSXDQ;
import static cldb.engine.jit.x86.Mnemonic.VPSRLD;
import static cldb.engine.jit.x86.Mnemonic.XOR;

import cldb.engine.jit.vector.Node;
import cldb.engine.jit.x86.MachineOperand.Immediate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where each node's value is. An integer with a stride is a scalar, which is that of its first
 * lane. Anything else is a vector, or two if its lanes take 64 bits, and a truth may be a mask. A
 * node is written in one of these forms. The others are added right behind it when they are first
 * asked for.
 */
final class Values {
  private final MachineCode code;
  private final Forms[] forms;

  private static final class Forms {
    final List<MachineInstruction> instructions = new ArrayList<>();
    @Nullable MachineOperand scalar;
    @Nullable List<MachineOperand> vectors;
    @Nullable MachineOperand mask;
    @Nullable List<MachineOperand> longMasks;
    @Nullable MachineOperand lessened;
    long lessenedBy;
  }

  Values(MachineCode code, int nodeCount) {
    this.code = code;
    forms = new Forms[nodeCount];
  }

  private Forms of(Node node) {
    if (forms[node.number] == null) {
      forms[node.number] = new Forms();
    }
    return forms[node.number];
  }

  /** The instructions that compute a node. */
  List<MachineInstruction> instructions(Node node) {
    return of(node).instructions;
  }

  static boolean isScalar(Node node) {
    return node.isInteger() && !node.varies();
  }

  void setScalar(Node node, MachineOperand scalar) {
    of(node).scalar = scalar;
  }

  void setVectors(Node node, List<MachineOperand> vectors) {
    of(node).vectors = vectors;
  }

  void setVector(Node node, MachineOperand vector) {
    setVectors(node, List.of(vector));
  }

  void setMask(Node node, MachineOperand mask) {
    of(node).mask = mask;
  }

  void setLongMasks(Node node, List<MachineOperand> masks) {
    of(node).longMasks = masks;
    setMask(node, code.narrow(masks, false));
  }

  /** The first lane. The upper half of an int's register holds anything. */
  MachineOperand scalar(Node node) {
    if (node.isConstant()) {
      return new Immediate(node.bits);
    }
    Forms known = of(node);
    if (known.scalar == null) {
      known.scalar =
          code.into(known.instructions, () -> code.firstLane(vector(node), node.isLong()));
    }
    return known.scalar;
  }

  /** A long that is not negative, less a constant; or zero if that is more. */
  MachineOperand lessened(Node node, long by) {
    if (node.isConstant() || by == 0) {
      return by == 0 ? scalar(node) : new Immediate(Math.max(0, node.bits - by));
    }
    Forms known = of(node);
    if (known.lessened == null || known.lessenedBy != by) {
      known.lessenedBy = by;
      known.lessened =
          code.into(
              known.instructions,
              () -> {
                Virtual rest = code.scalar(ADD, true, scalar(node), -by);
                return code.scalar(
                    AND,
                    true,
                    code.scalar(SAR, true, code.scalar(XOR, true, rest, -1), Long.SIZE - 1),
                    rest);
              });
    }
    return known.lessened;
  }

  MachineOperand vector(Node node) {
    return vectors(node).getFirst();
  }

  List<MachineOperand> vectors(Node node) {
    if (node.isConstant()) {
      return node.isLong()
          ? Collections.nCopies(2, code.eachLong(node.bits))
          : List.of(code.eachInt(node.bits));
    }
    Forms known = of(node);
    if (known.vectors == null) {
      known.vectors =
          code.into(
              known.instructions,
              () ->
                  known.mask != null && known.scalar == null
                      ? List.of(code.shift(VPSRLD, known.mask, Integer.SIZE - 1))
                      : spread(node, Objects.requireNonNull(known.scalar)));
    }
    return known.vectors;
  }

  private List<MachineOperand> spread(Node node, MachineOperand first) {
    Virtual all = code.broadcast(first, node.isLong());
    long step = node.stride;
    if (!node.isLong()) {
      return List.of(step == 0 ? all : code.vector(VPADDD, all, code.steps(step)));
    }
    return step == 0
        ? List.of(all, all)
        : List.of(
            code.vector(VPADDQ, all, code.longs(0, step, 2 * step, 3 * step)),
            code.vector(VPADDQ, all, code.longs(4 * step, 5 * step, 6 * step, 7 * step)));
  }

  /** For a truth: all bits in the lanes where it holds. */
  MachineOperand mask(Node node) {
    if (node.isConstant()) {
      return code.eachInt(-node.bits);
    }
    Forms known = of(node);
    if (known.mask == null) {
      known.mask =
          code.into(known.instructions, () -> code.vector(VPCMPEQD, vector(node), code.eachInt(1)));
    }
    return known.mask;
  }

  List<MachineOperand> longMasks(Node node) {
    Forms known = of(node);
    if (known.longMasks == null) {
      known.longMasks = code.into(known.instructions, () -> code.widen(VPMOVSXDQ, mask(node)));
    }
    return known.longMasks;
  }
}
