package cldb.engine.jit.vector;

import cldb.engine.memory.Allocation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Guesses the allocation of a pointer that scalar code looks up as it runs, such as one that a
 * struct has held. In the graph it can mostly be followed back. A wrong guess gives an offset that
 * no test passes.
 */
final class PointerOrigins {
  private static final int MAX_NODES_SEEN = 200;

  boolean hasGuessed;
  private final Simplifier code;
  private final Premises premises;
  private final Map<Node, Allocation> arguments = new HashMap<>();

  /** A pointer lies so many bytes after the start of an allocation. */
  record Origin(Allocation allocation, Node offset) {}

  PointerOrigins(Simplifier code, Premises premises) {
    this.code = code;
    this.premises = premises;
  }

  void noteStartOf(Node pointer, Allocation argument) {
    arguments.put(pointer, argument);
  }

  /** Throws {@link Unvectorizable} if it comes from memory. */
  Origin of(Node pointer) {
    hasGuessed = true;
    Deque<Node> open = new ArrayDeque<>(List.of(pointer));
    for (int seen = 0; seen < MAX_NODES_SEEN && !open.isEmpty(); seen++) {
      Node node = open.pop();
      Allocation allocation =
          node.isConstant() && node.isLong()
              ? premises.variables().apply(node.bits)
              : arguments.get(node);
      if (allocation != null && !allocation.isIndirect()) {
        return new Origin(
            allocation,
            distance(pointer, node.isConstant() ? code.nodes.ofLong(allocation.pointer()) : node));
      }
      if (!node.type.isEffect()) {
        node.in
            .subList(node.type == NodeType.SELECT ? 1 : 0, node.in.size())
            .reversed()
            .forEach(open::push);
      }
    }
    throw new Unvectorizable("a pointer from memory");
  }

  private Node distance(Node pointer, Node start) {
    if (pointer == start) {
      return code.nodes.ofLong(0);
    }
    return pointer.family().equals("ADD")
        ? code.apply("ADD", distance(pointer.in(0), start), pointer.in(1))
        : code.apply("SUB", pointer, start);
  }
}
