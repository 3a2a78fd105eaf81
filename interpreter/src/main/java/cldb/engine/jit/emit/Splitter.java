package cldb.engine.jit.emit;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Liveness;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.graph.Unit;
import cldb.engine.jit.runtime.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Cuts a unit into parts that HotSpot will compile. Blocks keep the source's order, and each part
 * ends at the latest place within its size where the fewest loops are crossed. Registers that live
 * from one part to another move into the group's arrays.
 */
public final class Splitter {
  /** HotSpot leaves a method of over 8000 bytes to its interpreter, and sizes are estimates. */
  public static final int MAX_SIZE = 6000;

  /** Shared registers take more code than the estimate allows for. */
  private static final int MAX_PART_SIZE = MAX_SIZE * 3 / 4;

  /** A shorter part is not worth the loop that its cut would spare. */
  private static final int MIN_PART_SIZE = MAX_SIZE / 8;

  /** Longer blocks are cut up first, so that a part can end inside them. */
  private static final int BLOCK_SIZE = 400;

  private final Unit unit;
  private final ToIntFunction<Kind> freshCell;

  /** {@code freshCell} numbers the cells of the group's arrays. */
  public Splitter(Unit unit, ToIntFunction<Kind> freshCell) {
    this.unit = unit;
    this.freshCell = freshCell;
  }

  /** The parts will be the methods from {@code firstMethod} on. */
  public List<Part> split(int firstMethod) {
    if (unit.size() <= MAX_SIZE) {
      return List.of(Part.whole(unit, true));
    }
    shortenBlocks();
    List<List<Block>> runs = cut();
    int[] partOf = new int[unit.blocks.size()];
    List<List<Block>> entries = new ArrayList<>();
    for (List<Block> run : runs) {
      run.forEach(block -> partOf[block.index] = entries.size());
      entries.add(new ArrayList<>());
    }
    Map<Block, Integer> jumps = new HashMap<>();
    entries.getFirst().add(unit.blocks.getFirst());
    for (Block block : unit.blocks) {
      for (Block successor : block.successors) {
        int part = partOf[successor.index];
        if (part != partOf[block.index] && !jumps.containsKey(successor)) {
          jumps.put(
              successor, (firstMethod + part) << Method.ENTRY_BITS | entries.get(part).size());
          entries.get(part).add(successor);
        }
      }
    }
    Map<Register, Integer> shared = share(jumps.keySet());
    List<Part> parts = new ArrayList<>();
    for (int part = 0; part < runs.size(); part++) {
      parts.add(new Part(unit, runs.get(part), entries.get(part), jumps, shared, true));
    }
    return parts;
  }

  private void shortenBlocks() {
    List<Block> shortened = new ArrayList<>();
    for (Block whole : unit.blocks) {
      List<Op> ops = whole.ops;
      List<Block> successors = whole.successors;
      Block piece = whole;
      piece.ops = new ArrayList<>();
      int size = 0;
      OpenWrite write = new OpenWrite();
      for (int at = 0; at < ops.size(); at++) {
        if (size > BLOCK_SIZE && !write.isOpen() && at < ops.size() - 1) {
          Block next = new Block();
          piece.jumpTo(next);
          shortened.add(piece);
          piece = next;
          size = 0;
        }
        piece.ops.add(ops.get(at));
        write.endsWith(ops.get(at));
        size += ops.get(at).size();
      }
      piece.successors = successors;
      shortened.add(piece);
    }
    unit.blocks = shortened;
    unit.number();
  }

  private List<List<Block>> cut() {
    int[] loops = loopsCrossedBefore();
    List<List<Block>> runs = new ArrayList<>();
    int count = unit.blocks.size();
    for (int start = 0; start < count; ) {
      int best = start + 1;
      int bestLoops = Integer.MAX_VALUE;
      int size = 0;
      for (int end = start + 1; end <= count && size <= MAX_PART_SIZE; end++) {
        size += unit.blocks.get(end - 1).size();
        if (end == count || size < MIN_PART_SIZE || loops[end] <= bestLoops) {
          best = end;
          bestLoops = size < MIN_PART_SIZE ? bestLoops : loops[end];
        }
      }
      runs.add(unit.blocks.subList(start, best));
      start = best;
    }
    return runs;
  }

  /** For each block, how many loops a cut just before it would go through. */
  private int[] loopsCrossedBefore() {
    int[] change = new int[unit.blocks.size() + 1];
    for (Block block : unit.blocks) {
      for (Block successor : block.successors) {
        if (successor.index <= block.index) {
          change[successor.index + 1]++;
          change[block.index + 1]--;
        }
      }
    }
    int[] crossed = change.clone();
    for (int index = 1; index < crossed.length; index++) {
      crossed[index] += crossed[index - 1];
    }
    return crossed;
  }

  private Map<Register, Integer> share(Iterable<Block> entries) {
    Liveness liveness = new Liveness(unit);
    Map<Register, Integer> cells = new HashMap<>();
    for (Block entry : entries) {
      for (Register register : liveness.at(entry)) {
        if (!unit.inputs.containsKey(register)) {
          cells.computeIfAbsent(register, _ -> freshCell.applyAsInt(register.kind()));
        }
      }
    }
    return cells;
  }
}
