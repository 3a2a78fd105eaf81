package cldb.engine.jit.vector;

import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Graphs;
import cldb.engine.jit.graph.Liveness;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.graph.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of a unit that vector code can run, and their loops. A block is left out if it holds
 * something that only scalar code can do, or if all ways from it lead to such a block.
 */
final class UnitFlow {
  final Unit unit;

  /** Each block after all that lead to it, loops aside. Empty if the entry is left out. */
  final List<Block> order;

  private final boolean[] isLeftOut;
  private final int[] ranks;
  private final @Nullable Loop[] loops;
  private final List<List<Register>> live = new ArrayList<>();

  /** A loop, which is entered only at its head. */
  static final class Loop {
    final Block head;
    final BitSet assigned = new BitSet();

    /** In order, with those of inner loops. */
    final List<Block> blocks = new ArrayList<>();

    @Nullable Loop outer;

    Loop(Block head) {
      this.head = head;
    }
  }

  UnitFlow(Unit unit, Predicate<Op> isSupported) {
    this.unit = unit;
    int count = unit.blocks.size();
    isLeftOut = new boolean[count];
    ranks = new int[count];
    loops = new Loop[count];
    leaveOut(isSupported);
    order =
        isLeftOut[0]
            ? List.of()
            : Graphs.postorder(unit.blocks.getFirst(), this::successors).reversed();
    Liveness liveness = new Liveness(unit);
    List<List<Block>> predecessors = new ArrayList<>();
    for (Block block : unit.blocks) {
      live.add(liveness.at(block));
      predecessors.add(new ArrayList<>());
    }
    int rank = 0;
    for (Block block : order) {
      ranks[block.index] = rank++;
      for (Block successor : successors(block)) {
        predecessors.get(successor.index).add(block);
      }
    }
    for (Block block : order) {
      findLoop(block, predecessors);
    }
    for (Block block : order) {
      for (Loop loop = loopOf(block); loop != null; loop = loop.outer) {
        loop.blocks.add(block);
      }
    }
  }

  private void leaveOut(Predicate<Op> isSupported) {
    for (Block block : unit.blocks) {
      for (Op op : block.ops) {
        isLeftOut[block.index] |= !isSupported.test(op);
      }
    }
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Block block : unit.blocks.reversed()) {
        if (!isLeftOut[block.index] && !block.successors.isEmpty() && successors(block).isEmpty()) {
          isLeftOut[block.index] = true;
          grew = true;
        }
      }
    }
  }

  private List<Block> successors(Block block) {
    List<Block> kept = new ArrayList<>(2);
    for (Block successor : block.successors.reversed()) {
      if (!isLeftOut[successor.index]) {
        kept.add(successor);
      }
    }
    return kept;
  }

  /** Outer loops are found first. */
  private void findLoop(Block head, List<List<Block>> predecessors) {
    Deque<Block> open = new ArrayDeque<>();
    for (Block predecessor : predecessors.get(head.index)) {
      if (goesBack(predecessor, head)) {
        open.add(predecessor);
      }
    }
    if (open.isEmpty()) {
      return;
    }
    Loop loop = new Loop(head);
    loop.outer = loops[head.index];
    add(head, loop);
    while (!open.isEmpty()) {
      Block block = open.remove();
      if (ranks[block.index] < ranks[head.index]) {
        throw new Unvectorizable("a jump into a loop");
      }
      if (loops[block.index] != loop) {
        add(block, loop);
        open.addAll(predecessors.get(block.index));
      }
    }
  }

  private void add(Block block, Loop loop) {
    loops[block.index] = loop;
    for (Op op : block.ops) {
      if (op.target() != null) {
        loop.assigned.set(op.target().index());
      }
    }
  }

  boolean goesBack(Block from, Block to) {
    return ranks[from.index] >= ranks[to.index];
  }

  boolean isLeftOut(Block block) {
    return isLeftOut[block.index];
  }

  @Nullable Loop loopOf(Block block) {
    return loops[block.index];
  }

  boolean isIn(Loop loop, Block block) {
    Loop around = loopOf(block);
    while (around != null && around != loop) {
      around = around.outer;
    }
    return around != null;
  }

  List<Register> liveAt(Block block) {
    return live.get(block.index);
  }
}
