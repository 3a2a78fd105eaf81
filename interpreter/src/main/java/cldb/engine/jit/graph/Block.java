package cldb.engine.jit.graph;

import java.util.ArrayList;
import java.util.List;

/** Operations that run one after another. The last chooses among the successors. */
public final class Block {
  public List<Op> ops = new ArrayList<>();
  public List<Block> successors = new ArrayList<>();

  /** Its place in its unit's order, after {@link Unit#number}. */
  public int index;

  /** The number of the place in the source where it begins, if a loop can begin there; else -1. */
  public int place = -1;

  public Op exit() {
    return ops.getLast();
  }

  void end(Op exit, Block... next) {
    ops.add(exit);
    successors = new ArrayList<>(List.of(next));
  }

  public void jumpTo(Block next) {
    end(Op.of(Action.Simple.JUMP, null), next);
  }

  public int size() {
    int size = 0;
    for (Op op : ops) {
      size += op.size();
    }
    return size;
  }
}
