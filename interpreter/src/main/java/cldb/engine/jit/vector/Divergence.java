package cldb.engine.jit.vector;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides in which order a batch goes through the blocks, after Moll and Hack's "Partial
 * Control-Flow Linearization".
 *
 * <p>Where all lanes go the same way, a branch stays a branch. Where they part, they wait at their
 * blocks, and the earliest block at which any may wait runs next. A phi at such a block varies,
 * which can make more branches part the lanes; so this and {@link Strides} take turns until both
 * rest.
 */
final class Divergence {
  private final List<VectorBlock> blocks;

  /** By block, the later ones at which lanes may be waiting while it runs. */
  private final BitSet[] pending;

  /** The blocks to which all lanes come that were at the parent. */
  private final BitSet rejoins = new BitSet();

  private boolean changed = true;

  private Divergence(List<VectorBlock> blocks) {
    this.blocks = blocks;
    pending = new BitSet[blocks.size()];
    for (VectorBlock block : blocks) {
      pending[block.index] = new BitSet();
      rejoins.set(block.index, block.parent != null && !block.isHead() && isUnavoidable(block));
    }
  }

  static void find(List<VectorBlock> blocks) {
    Divergence divergence = new Divergence(blocks);
    for (boolean isFirst = true; divergence.changed; isFirst = false) {
      divergence.changed = isFirst;
      for (VectorBlock block : blocks) {
        divergence.changed |= Strides.update(block, isFirst);
        divergence.route(block);
      }
    }
    divergence.chooseMasks();
  }

  /** The blocks from the parent up to this one lie together, and none may lead beyond it. */
  private boolean isUnavoidable(VectorBlock block) {
    for (VectorBlock before : blocks.subList(block.parent().index, block.index)) {
      for (VectorBlock successor : before.successors) {
        if (successor.index > block.index) {
          return false;
        }
      }
    }
    return true;
  }

  private void route(VectorBlock block) {
    BitSet waiting = pending[block.index];
    block.whenEmpty =
        block.gathers && !rejoins.get(block.index) && !waiting.isEmpty()
            ? earliest((BitSet) waiting.clone())
            : null;
    block.next.clear();
    boolean parts = block.condition != null && !block.condition.isUniform();
    for (VectorBlock successor : block.successors) {
      BitSet wanted = (BitSet) waiting.clone();
      for (VectorBlock taken : parts ? block.successors : List.of(successor)) {
        wanted.set(taken.index);
      }
      changed |= parts && !successor.gathers;
      successor.gathers |= parts;
      block.next.add(earliest(wanted));
    }
  }

  /** The others wait. */
  private VectorBlock earliest(BitSet wanted) {
    int first = wanted.nextSetBit(0);
    wanted.clear(first);
    for (int other = wanted.nextSetBit(0); other >= 0; other = wanted.nextSetBit(other + 1)) {
      changed |= !pending[first].get(other);
      pending[first].set(other);
      blocks.get(other).gathers = true;
    }
    return blocks.get(first);
  }

  private void chooseMasks() {
    Set<VectorBlock> losesLanes = new HashSet<>();
    for (VectorBlock block : blocks) {
      for (VectorBlock from : block.gathers ? block.predecessors : List.<VectorBlock>of()) {
        for (VectorBlock at = from; at.loopDepth > block.loopDepth; at = at.loop.parent()) {
          losesLanes.add(at.loop);
        }
      }
    }
    for (VectorBlock block : blocks.subList(1, blocks.size())) {
      if (block.isHead() ? !losesLanes.contains(block) : rejoins.get(block.index)) {
        block.maskOwner = block.parent().maskOwner;
      } else if (!block.isHead() && !block.gathers) {
        VectorBlock owner = block.predecessors.getFirst().maskOwner;
        if (block.predecessors.stream().allMatch(from -> from.maskOwner == owner)) {
          block.maskOwner = owner;
        }
      }
    }
  }
}
