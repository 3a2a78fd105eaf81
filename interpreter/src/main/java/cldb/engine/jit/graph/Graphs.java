package cldb.engine.jit.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Walks graphs of blocks, without recursion, since a kernel may have very many. */
public final class Graphs {
  private Graphs() {}

  /** The blocks that can be reached, each after those that a depth-first walk finds from it. */
  public static List<Block> postorder(Block start, Function<Block, List<Block>> next) {
    List<Block> order = new ArrayList<>();
    Set<Block> seen = new HashSet<>(List.of(start));
    Deque<Block> path = new ArrayDeque<>(List.of(start));
    Deque<Iterator<Block>> remaining = new ArrayDeque<>(List.of(next.apply(start).iterator()));
    while (!path.isEmpty()) {
      if (!remaining.element().hasNext()) {
        remaining.pop();
        order.add(path.pop());
        continue;
      }
      Block block = remaining.element().next();
      if (seen.add(block)) {
        path.push(block);
        remaining.push(next.apply(block).iterator());
      }
    }
    return order;
  }
}
