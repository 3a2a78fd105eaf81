package cldb.engine.jit.vector;

import cldb.engine.bytecode.Opcode;
import cldb.engine.jit.runtime.VectorFrame;
import java.util.List;

/**
 * Finds the values that are the same in all lanes that run, or that grow by a constant from lane to
 * lane. Those need only a scalar, and their accesses no gather.
 */
final class Strides {
  private static final long VARYING = Node.VARYING;

  /** Keeps what a batch spans far from overflowing an int. */
  private static final long MAX_STRIDE = 1 << 24;

  private Strides() {}

  /** The first round takes each loop to keep the strides it is entered with. Tells of a change. */
  static boolean update(VectorBlock block, boolean isFirst) {
    boolean changed = false;
    for (Node phi : block.phis) {
      long stride = block.gathers ? VARYING : phi.in(0).stride;
      for (Node choice : isFirst && block.isHead() ? List.<Node>of() : phi.in) {
        stride = choice.stride == stride ? stride : VARYING;
      }
      changed |= set(phi, isFirst || stride == phi.stride ? stride : VARYING);
    }
    for (Node node : block.nodes) {
      changed |= set(node, strideOf(node));
    }
    return changed;
  }

  private static boolean set(Node node, long stride) {
    long before = node.stride;
    node.stride = bounded(stride);
    node.likelyStride = node.varies() ? bounded(guess(node)) : node.stride;
    return node.stride != before;
  }

  private static long bounded(long stride) {
    return stride >= -MAX_STRIDE && stride <= MAX_STRIDE ? stride : VARYING;
  }

  private static long strideOf(Node node) {
    boolean isUniform = true;
    for (Node operand : node.in) {
      isUniform &= operand.isUniform();
    }
    return switch (node.type) {
      case LANE -> 1;
      case ATOMIC -> VARYING;
      case FIRST_LANE -> 0;
      case LOAD -> node.in(MemoryAccess.ADDRESS).isUniform() ? 0 : VARYING;
      case SELECT ->
          node.in(0).isUniform() && node.in(1).stride == node.in(2).stride
              ? node.in(1).stride
              : VARYING;
      case COMPUTE ->
          isUniform ? 0 : node.isInteger() && !node.in(0).varies() ? compute(node) : VARYING;
      default -> isUniform ? 0 : VARYING;
    };
  }

  private static long compute(Node node) {
    Node a = node.in(0);
    if (node.hasConstant("AND") || node.hasConstant("SHR") || node.hasConstant("USHR")) {
      return ofDigits(node, a, node.in(1).bits);
    }
    return linear(node, a.stride, node.in.getLast().stride);
  }

  private static long linear(Node node, long a, long b) {
    if (a == VARYING || b == VARYING) {
      return VARYING;
    }
    if (node.isWidened() || node.opcode == Opcode.I64_TO_I32) {
      return a;
    }
    return switch (node.family()) {
      case "ADD" -> a + b;
      case "SUB" -> a - b;
      case "MUL" ->
          node.in(1).isConstant() && bounded(node.in(1).bits) != VARYING
              ? a * node.in(1).bits
              : VARYING;
      default -> VARYING;
    };
  }

  /**
   * Where the first lane has zeros in all bits that the others change, no carry leaves those bits.
   */
  private static long ofDigits(Node node, Node a, long constant) {
    boolean masks = node.family().equals("AND");
    if (masks && constant >= 0 && constant < Long.lowestOneBit(a.stride)) {
      return 0;
    }
    int changing = Long.SIZE - Long.numberOfLeadingZeros(a.stride * (VectorFrame.LANES - 1));
    if (a.stride < 0 || changing > a.firstZeros) {
      return VARYING;
    }
    if (!masks) {
      return (constant & (node.isLong() ? 63 : 31)) >= changing ? 0 : VARYING;
    }
    long low = (1L << changing) - 1;
    return (constant & low) == low ? a.stride : (constant & low) == 0 ? 0 : VARYING;
  }

  /** Takes clamps and remainders to change nothing in most batches, and quotients not to change. */
  private static long guess(Node node) {
    if (!node.isInteger() || node.in.isEmpty()) {
      return VARYING;
    }
    if (node.strideBeforeParking != VARYING) {
      return node.strideBeforeParking;
    }
    long a = node.in(0).likelyStride;
    long b = node.in.getLast().likelyStride;
    return switch (node.type) {
      case PHI, MIN, MAX, UNSIGNED_MIN, UNSIGNED_MAX ->
          either(a, node.block.isHead() && node.type == NodeType.PHI ? a : b);
      case SELECT -> either(node.in(1).likelyStride, b);
      case COMPUTE ->
          switch (node.family()) {
            case "AND" -> b == 0 ? a : VARYING;
            case "DIV", "UDIV", "SHR", "USHR" -> a != VARYING && b == 0 ? 0 : VARYING;
            default -> a == 0 && b == 0 ? 0 : linear(node, a, b);
          };
      default -> VARYING;
    };
  }

  private static long either(long one, long other) {
    return one == 0 || one == other ? other : other == 0 ? one : VARYING;
  }
}
