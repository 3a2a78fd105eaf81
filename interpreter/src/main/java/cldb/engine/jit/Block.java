package cldb.engine.jit;

import java.util.ArrayList;
import java.util.List;

/** Operations that run one after another. The last chooses among the successors. */
final class Block {
  List<Op> ops = new ArrayList<>();
  List<Block> successors = new ArrayList<>();

  /** Its place in its unit's order, after {@link Unit#number}. */
  int index;

  Op exit() {
    return ops.getLast();
  }

  void end(Op exit, Block... next) {
    ops.add(exit);
    successors = new ArrayList<>(List.of(next));
  }

  void jumpTo(Block next) {
    end(Op.of(Action.Simple.JUMP, null), next);
  }

  int size() {
    int size = 0;
    for (Op op : ops) {
      size += op.size();
    }
    return size;
  }
}
