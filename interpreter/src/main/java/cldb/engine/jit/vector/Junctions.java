package cldb.engine.jit.vector;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Builds the places where ways part and meet: branches, merges and loops, with their phis. */
final class Junctions {
  /** Running both sides of a branch is cheaper than masks and tests, up to about so many nodes. */
  private static final int MAX_SPECULATED = 10;

  private final List<VectorBlock> blocks = new ArrayList<>();
  private final Simplifier code;
  private final Nodes nodes;

  /** The end of a way, with the values that it brings. */
  record Arrival(VectorBlock from, List<Node> values) {}

  Junctions(Simplifier code) {
    this.code = code;
    this.nodes = code.nodes;
    blocks.add(nodes.entry);
  }

  private VectorBlock below(VectorBlock parent) {
    VectorBlock block = VectorBlock.below(parent);
    blocks.add(block);
    return block;
  }

  /**
   * A new block on the way from another, within so many loops. Values from the loops that it leaves
   * go through phis, since each lane takes its own from the turn in which it left.
   */
  Arrival wayFrom(VectorBlock from, int loops, List<Node> values) {
    VectorBlock way = below(from.outTo(loops));
    from.leadsTo(way);
    List<Node> brought = new ArrayList<>(values);
    Map<Node, Node> phis = new HashMap<>();
    for (int at = 0; at < brought.size(); at++) {
      Node value = brought.get(at);
      if (value.block.loopDepth > loops) {
        brought.set(at, phis.computeIfAbsent(value, _ -> nodes.phi(way, List.of(value))));
      }
    }
    return new Arrival(way, brought);
  }

  /** Goes on where the ways meet, and gives the values there. */
  List<Node> merge(List<Arrival> all) {
    List<Arrival> arrivals = new ArrayList<>();
    for (Arrival arrival : all) {
      arrivals.add(arrival);
      while (arrivals.size() > 1
          && areShortSides(arrivals.get(arrivals.size() - 2).from, arrivals.getLast().from)) {
        arrivals.add(runBoth(arrivals.removeLast(), arrivals.removeLast()));
      }
    }
    return meet(arrivals);
  }

  private List<Node> meet(List<Arrival> arrivals) {
    if (arrivals.size() == 1) {
      nodes.block = arrivals.getFirst().from;
      return arrivals.getFirst().values;
    }
    VectorBlock parent = arrivals.getFirst().from;
    for (Arrival arrival : arrivals) {
      while (!parent.dominates(arrival.from)) {
        parent = parent.parent();
      }
    }
    VectorBlock meeting = below(parent);
    nodes.block = meeting;
    for (Arrival arrival : arrivals) {
      shortCut(arrival.from, meeting)
          .ifPresentOrElse(meeting.predecessors::add, () -> arrival.from.leadsTo(meeting));
    }
    List<Node> values = new ArrayList<>();
    for (int at = 0; at < arrivals.getFirst().values.size(); at++) {
      List<Node> choices = new ArrayList<>();
      for (Arrival arrival : arrivals) {
        choices.add(arrival.values.get(at));
      }
      boolean isOne = Collections.frequency(choices, choices.getFirst()) == choices.size();
      values.add(isOne ? choices.getFirst() : nodes.phi(meeting, choices));
    }
    return values;
  }

  /** Has a branch lead to a meeting directly, where its side is empty, and gives its block. */
  private Optional<VectorBlock> shortCut(VectorBlock side, VectorBlock meeting) {
    if (!isSide(side) || !side.nodes.isEmpty() || side.parent().successors.contains(meeting)) {
      return Optional.empty();
    }
    Collections.replaceAll(side.parent().successors, side, meeting);
    side.predecessors.clear();
    return Optional.of(side.parent());
  }

  private static boolean isSide(VectorBlock block) {
    return block.predecessors.size() == 1
        && block.predecessors.getFirst() == block.parent
        && block.parent().condition != null;
  }

  private static boolean areShortSides(VectorBlock one, VectorBlock other) {
    return isSide(one)
        && isSide(other)
        && one.parent == other.parent
        && cost(one) + cost(other) <= MAX_SPECULATED;
  }

  private static int cost(VectorBlock side) {
    int cost = 0;
    for (Node node : side.nodes) {
      boolean isSlow = node.type == NodeType.SQRT || node.family().endsWith("DIV");
      cost +=
          node.type.isEffect()
              ? MAX_SPECULATED + 1
              : isSlow ? MAX_SPECULATED / 2 : node.isLong() ? 2 : 1;
    }
    return cost;
  }

  /** Moves both sides of a branch before it, and selects among their values. */
  private Arrival runBoth(Arrival one, Arrival other) {
    VectorBlock branch = one.from.parent();
    Arrival ifTrue = branch.successors.getFirst() == one.from ? one : other;
    Arrival ifFalse = ifTrue == one ? other : one;
    Node condition = Objects.requireNonNull(branch.condition);
    for (VectorBlock side : branch.successors) {
      for (Node node : side.nodes) {
        node.block = branch;
        branch.nodes.add(node);
      }
      side.predecessors.clear();
    }
    branch.successors.clear();
    branch.condition = null;
    nodes.block = branch;
    List<Node> values = new ArrayList<>();
    for (int at = 0; at < one.values.size(); at++) {
      values.add(code.select(condition, ifTrue.values.get(at), ifFalse.values.get(at)));
    }
    return new Arrival(branch, values);
  }

  /** Goes on in the head of a new loop. */
  VectorBlock openLoop() {
    VectorBlock head = below(nodes.block);
    head.loop = head;
    head.loopDepth++;
    nodes.block.leadsTo(head);
    nodes.block = head;
    return head;
  }

  /** The ways back bring a value for each of the head's phis. */
  void closeLoop(VectorBlock head, List<Arrival> waysBack) {
    if (waysBack.isEmpty()) {
      return;
    }
    List<Node> values = merge(waysBack);
    VectorBlock latch = below(head);
    latch.isLatch = true;
    nodes.block.leadsTo(latch);
    latch.leadsTo(head);
    for (int at = 0; at < values.size(); at++) {
      head.phis.get(at).in.add(values.get(at));
    }
  }

  /**
   * Puts each block after all that lead to it, loops aside, and right behind it all that it is the
   * parent of. So a loop's blocks lie together, with the latch last.
   */
  List<VectorBlock> inOrder() {
    List<VectorBlock> sorted = new ArrayList<>();
    Map<VectorBlock, Integer> waiting = new HashMap<>();
    Deque<VectorBlock> ready = new ArrayDeque<>(List.of(nodes.entry));
    Map<VectorBlock, List<VectorBlock>> children = new HashMap<>();
    while (!ready.isEmpty()) {
      VectorBlock block = ready.pop();
      if (block.parent != null) {
        List<VectorBlock> siblings = children.computeIfAbsent(block.parent, _ -> new ArrayList<>());
        siblings.add(
            siblings.size() - (!siblings.isEmpty() && siblings.getLast().isLatch ? 1 : 0), block);
      }
      for (VectorBlock successor :
          block.isLatch ? List.<VectorBlock>of() : block.successors.reversed()) {
        if (successor.isHead()
            || waiting.merge(successor, 1, Integer::sum) == successor.predecessors.size()) {
          ready.push(successor);
        }
      }
    }
    for (ready.push(nodes.entry); !ready.isEmpty(); ) {
      VectorBlock block = ready.pop();
      block.index = sorted.size();
      sorted.add(block);
      children.getOrDefault(block, List.of()).reversed().forEach(ready::push);
    }
    return sorted;
  }

  /** A branch between two ways of working some values out, of which the second is rare. */
  List<Node> either(Node condition, Supplier<List<Node>> ifTrue, Supplier<List<Node>> ifFalse) {
    if (condition.isConstant()) {
      return (condition.bits != 0 ? ifTrue : ifFalse).get();
    }
    VectorBlock branch = nodes.block;
    branch.condition = condition;
    List<Arrival> ways = new ArrayList<>();
    for (Supplier<List<Node>> way : List.of(ifTrue, ifFalse)) {
      nodes.block = wayFrom(branch, branch.loopDepth, List.of()).from;
      List<Node> values = way.get();
      ways.add(new Arrival(nodes.block, values));
    }
    return meet(ways);
  }
}
