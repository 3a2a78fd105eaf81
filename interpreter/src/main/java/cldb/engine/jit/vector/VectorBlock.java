package cldb.engine.jit.vector;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Nodes that run one after another, in the lanes that have come here. */
public final class VectorBlock {
  public final List<Node> phis = new ArrayList<>();
  public final List<Node> nodes = new ArrayList<>();
  public final List<VectorBlock> predecessors = new ArrayList<>();
  public final List<VectorBlock> successors = new ArrayList<>();

  /** 1 for the first of two successors, and 0 for the second. */
  public @Nullable Node condition;

  /** The nearest block that dominates it and lies in no loop that it has left. */
  public final @Nullable VectorBlock parent;

  final int depth;

  /** The head of the innermost loop. The first block stands for all that is in no loop. */
  public VectorBlock loop = this;

  /** The loop over batches counts as one. */
  public int loopDepth;

  /** Whether it leads back to the head of its loop. */
  public boolean isLatch;

  /** Its place in the order in which blocks run. */
  public int index;

  // What Divergence finds out.

  /** Whether lanes may come here at different times, and wait until its turn. */
  public boolean gathers;

  /** The block whose mask says which lanes run here: the first one, if all do. */
  public VectorBlock maskOwner = this;

  /** For each successor, the block that runs next when the lanes take that way. */
  public final List<VectorBlock> next = new ArrayList<>();

  /** The block that runs next if no lane has come here, where that can be. */
  public @Nullable VectorBlock whenEmpty;

  VectorBlock(@Nullable VectorBlock parent) {
    this.parent = parent;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  /** A block in the same loop as its parent. */
  static VectorBlock below(VectorBlock parent) {
    VectorBlock block = new VectorBlock(parent);
    block.loop = parent.loop;
    block.loopDepth = parent.loopDepth;
    return block;
  }

  VectorBlock parent() {
    return Objects.requireNonNull(parent);
  }

  boolean isHead() {
    return loop == this && parent != null;
  }

  void leadsTo(VectorBlock successor) {
    successors.add(successor);
    successor.predecessors.add(this);
  }

  boolean dominates(VectorBlock other) {
    VectorBlock at = other;
    while (at.depth > depth) {
      at = at.parent();
    }
    return at == this;
  }

  /** This block, or else the one before the outermost of its loops that is deeper than so many. */
  VectorBlock outTo(int loops) {
    VectorBlock at = this;
    while (at.loopDepth > loops) {
      at = at.loop.parent();
    }
    return at;
  }
}
