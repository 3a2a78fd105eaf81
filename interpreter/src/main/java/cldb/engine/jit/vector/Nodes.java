package cldb.engine.jit.vector;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes nodes and gives them their places. A pure one is made only once where its value is at hand,
 * and goes before every loop in which it does not change.
 */
final class Nodes {
  /** Beyond this, compiling takes longer than most kernels run. */
  private static final int MAX_NODES = 200_000;

  final VectorBlock entry = new VectorBlock(null);

  /** Where effects go. */
  VectorBlock block = entry;

  int count;
  private final Map<Key, Node> known = new HashMap<>();

  private record Key(Node node) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Key that
          && node.type == that.node.type
          && node.kind == that.node.kind
          && node.opcode == that.node.opcode
          && node.bits == that.node.bits
          && node.in.equals(that.node.in);
    }

    @Override
    public int hashCode() {
      int hash =
          Long.hashCode(node.bits)
              + (node.opcode == null ? node.type.ordinal() : node.opcode.ordinal());
      for (Node operand : node.in) {
        hash = hash * 8191 + operand.number;
      }
      return hash;
    }
  }

  Node constant(Kind kind, long bits) {
    return pure(
        NodeType.CONSTANT, kind, null, kind == Kind.I32 || kind == Kind.F32 ? (int) bits : bits);
  }

  Node ofInt(long value) {
    return constant(Kind.I32, value);
  }

  Node ofLong(long value) {
    return constant(Kind.I64, value);
  }

  Node floating(Kind kind, double value) {
    return constant(
        kind,
        kind == Kind.F32
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value));
  }

  Node input(Kind kind, int offset) {
    return pure(NodeType.INPUT, kind, null, offset);
  }

  Node lane() {
    return pure(NodeType.LANE, Kind.I32, null, 0);
  }

  Node pure(NodeType type, Kind kind, @Nullable Opcode opcode, long bits, Node... operands) {
    int loops = 0;
    for (Node operand : operands) {
      loops = Math.max(loops, operand.block.loopDepth);
    }
    return once(new Node(type, kind, opcode, bits, List.of(operands), block.outTo(loops)));
  }

  /** A test that has been passed on the way here is not made again. */
  void test(NodeType type, Node... operands) {
    once(new Node(type, Kind.I32, null, 0, List.of(operands), block));
  }

  private Node once(Node node) {
    Key key = new Key(node);
    Node earlier = known.get(key);
    if (earlier != null && (earlier.block == entry || earlier.block.dominates(block))) {
      return earlier;
    }
    known.put(key, node);
    node.block.nodes.add(numbered(node));
    return node;
  }

  Node effect(
      NodeType type, Kind kind, long bits, @Nullable MemoryAccess access, List<Node> operands) {
    Node node = new Node(type, kind, null, bits, operands, block);
    node.access = access;
    block.nodes.add(numbered(node));
    return node;
  }

  /** With fewer operands than its block will have predecessors, nothing is known of its value. */
  Node phi(VectorBlock at, List<Node> operands) {
    Node phi =
        new Node(NodeType.PHI, operands.getFirst().kind, null, 0, new ArrayList<>(operands), at);
    at.phis.add(numbered(phi));
    return phi;
  }

  private Node numbered(Node node) {
    if (count == MAX_NODES) {
      throw new Unvectorizable("too many nodes");
    }
    node.number = count++;
    Intervals.find(node);
    return node;
  }

  /**
   * Whether every way here comes from a node, and has since run only nodes that have been built.
   */
  boolean isFresh(Node earlier) {
    return earlier.block.loop == block.loop && earlier.block.dominates(block);
  }
}
