package cldb.engine.jit.vector;

import cldb.engine.jit.runtime.VectorFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds the accesses that may bring two lanes of a batch to the same bytes. Only there can running
 * the lanes together differ from running one after another.
 *
 * <p>Some patterns rule that out by themselves. What is left is a {@link Doubt}, which each batch
 * must test.
 */
public final class LaneConflicts {
  /** More accesses to one allocation are not compared in pairs. */
  private static final int MAX_ACCESSES = 256;

  /** The slots that the region reads or writes, and those that it writes. */
  public final Set<Integer> touched;

  public final Set<Integer> written = new TreeSet<>();
  public final List<Doubt> doubts = new ArrayList<>();

  /** Two accesses, in the order in which a batch makes them. */
  public record Pair(Node earlier, Node later) {}

  /**
   * The accesses through which lanes may meet in one allocation, in order.
   *
   * @param pairs those that may meet; empty if any may, as when one lies in a loop
   */
  public record Doubt(int slot, List<Node> accesses, List<Pair> pairs) {}

  public LaneConflicts(VectorGraph graph) {
    Map<Integer, List<Node>> bySlot = new TreeMap<>();
    for (VectorBlock block : graph.blocks()) {

      for (Node node : block.nodes) {

        if (node.access != null && node.access().slot() > MemoryAccess.OWN) {
          bySlot.computeIfAbsent(node.access().slot(), _ -> new ArrayList<>()).add(node);
          if (node.type != NodeType.LOAD) {
            written.add(node.access().slot());
          }
        }
      }
    }
    touched = Set.copyOf(bySlot.keySet());
    for (int slot : written) {
      judge(slot, bySlot.getOrDefault(slot, List.of()));
    }
  }

  private void judge(int slot, List<Node> accesses) {
    if (accesses.size() > MAX_ACCESSES) {
      doubts.add(new Doubt(slot, accesses, List.of()));
      return;
    }
    List<Pair> pairs = new ArrayList<>();
    Set<Node> paired = new HashSet<>();
    boolean hasRepeats = false;
    for (int at = 0; at < accesses.size(); at++) {
      Node later = accesses.get(at);
      // One instruction takes its lanes in order, so it can only meet itself in another turn.
      for (Node earlier : accesses.subList(0, repeats(later) ? at + 1 : at)) {
        if (!commute(earlier, later) && !stayApart(earlier, later)) {
          pairs.add(new Pair(earlier, later));
          Collections.addAll(paired, earlier, later);
          hasRepeats |= repeats(earlier) || repeats(later);
        }
      }
    }
    if (!pairs.isEmpty()) {
      List<Node> doubtful = new ArrayList<>(accesses);
      doubtful.retainAll(paired);
      doubts.add(new Doubt(slot, doubtful, hasRepeats ? List.of() : pairs));
    }
  }

  private static boolean repeats(Node node) {
    return node.block.loopDepth > 1;
  }

  private static boolean commute(Node one, Node other) {
    return one.type == other.type
        && (one.type == NodeType.LOAD
            || (one.type == NodeType.ATOMIC
                && one.kind == other.kind
                && !one.isUsed
                && !other.isUsed));
  }

  /**
   * Whether both go by one address, which no loop changes, and its stride keeps the lanes apart.
   */
  private static boolean stayApart(Node one, Node other) {
    Node address = one.in(MemoryAccess.ADDRESS);
    if (address != other.in(MemoryAccess.ADDRESS) || address.varies() || repeats(address)) {
      return false;
    }
    for (int lanes = 1 - VectorFrame.LANES; lanes < VectorFrame.LANES; lanes++) {
      long distance =
          lanes * address.stride + one.access().displacement() - other.access().displacement();
      if (lanes != 0 && distance > -one.access().size() && distance < other.access().size()) {
        return false;
      }
    }
    return true;
  }
}
