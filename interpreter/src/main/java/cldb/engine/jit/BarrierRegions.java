package cldb.engine.jit;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Cleanup;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.graph.Graphs;
import cldb.engine.jit.graph.Input;
import cldb.engine.jit.graph.Liveness;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.graph.Uniformity;
import cldb.engine.jit.graph.Unit;
import cldb.engine.jit.runtime.CodePlace;
import cldb.engine.jit.runtime.GroupField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a kernel at its barriers. A region is all that a work-item can run from the kernel's start,
 * or from one barrier, until it meets the next; code that several regions can reach is copied into
 * each, so that no loop is entered in the middle. A region returns the number of the next. Where
 * many barriers can be skipped, the copies would grow with their square, so all regions share one.
 *
 * <p>Values that live across a barrier are worked out again where that is cheap, kept once where
 * all work-items agree, and otherwise parked in arrays with one cell for each work-item.
 */
final class BarrierRegions {
  /** Working a value out again may take this many operations. */
  private static final int CHEAP = 8;

  /** Copies may grow a kernel this many times, or to this many operations. */
  private static final int MAX_GROWTH = 8;

  private static final int ALWAYS_COPIED = 50_000;

  private static final int CACHE_LINE = 64;

  private final KernelCompilation compilation;
  private final Unit kernel;
  private final List<Block> entries = new ArrayList<>();
  private final Map<Block, Integer> numbers = new HashMap<>();
  private final Map<Register, Op> onlyAssignments;
  private final @Nullable Uniformity uniformity;
  private final Map<Register, Integer> kept = new HashMap<>();
  private final Map<Register, Long> parking = new HashMap<>();
  private final @Nullable Liveness liveness;

  /** The place of the barrier before each region. */
  final List<Integer> barriers = new ArrayList<>(List.of(CodePlace.NONE));

  long parkingSize;

  BarrierRegions(KernelCompilation compilation, Unit kernel) {
    this.compilation = compilation;
    this.kernel = kernel;
    entries.add(kernel.blocks.getFirst());
    for (Block block : kernel.blocks) {
      if (block.exit().action() == Action.Simple.BARRIER) {
        numbers.put(block.successors.getFirst(), entries.size());
        entries.add(block.successors.getFirst());
        barriers.add((int) ((Constant) block.exit().operands().getFirst()).bits());
      }
    }
    onlyAssignments = entries.size() == 1 ? Map.of() : kernel.onlyAssignments();
    uniformity = entries.size() == 1 ? null : new Uniformity(kernel);
    liveness = entries.size() == 1 ? null : new Liveness(kernel);
  }

  int count() {
    return entries.size();
  }

  /** How many values that are the same in all work-items live across barriers. */
  int keptCount() {
    return kept.size();
  }

  boolean overlapTooMuch() {
    long room = Math.max(ALWAYS_COPIED, MAX_GROWTH * operations(kernel.blocks));
    for (int number = 0; count() > MAX_GROWTH && number < count() && room >= 0; number++) {
      room -= operations(reachedFrom(entries.get(number)));
    }
    return room < 0;
  }

  private static long operations(List<Block> blocks) {
    long operations = 0;
    for (Block block : blocks) {
      operations += block.ops.size();
    }
    return operations;
  }

  private static List<Block> reachedFrom(Block entry) {
    return Graphs.postorder(
        entry,
        block -> block.exit().action() == Action.Simple.BARRIER ? List.of() : block.successors);
  }

  BarrierRegion region(int number) {
    if (count() == 1) {
      Cleanup.addPolls(kernel);
      return new BarrierRegion(kernel, true);
    }
    List<Block> reached = reachedFrom(entries.get(number));
    reached.sort(Comparator.comparingInt(block -> block.index));
    Map<Block, Block> copies = new HashMap<>();
    Emitter code = new Emitter(kernel.sibling(), compilation.invariants);
    code.begin(new Block());
    enter(code, number, copies);
    return copy(code, reached, copies);
  }

  /** One copy of the whole kernel, which begins at whichever region the group is running. */
  BarrierRegion all() {
    List<Block> starts = Stream.generate(Block::new).limit(count()).toList();
    Map<Block, Block> copies = new HashMap<>();
    Emitter code = new Emitter(kernel.sibling(), compilation.invariants);
    code.begin(new Block());
    code.switchOn(
        code.field(GroupField.REGION),
        IntStream.range(1, count()).boxed().toList(),
        starts.subList(1, count()));
    for (int number = 0; number < count(); number++) {
      code.begin(starts.get(number));
      enter(code, number, copies);
    }
    return copy(code, kernel.blocks, copies);
  }

  private void enter(Emitter code, int number, Map<Block, Block> copies) {
    Block entry = entries.get(number);
    Set<Register> restored = new HashSet<>();
    for (Register register : number == 0 ? List.<Register>of() : liveAt(entry)) {
      restore(code, register, restored);
    }
    code.jump(copyOf(entry, copies));
  }

  private static Block copyOf(Block block, Map<Block, Block> copies) {
    Block copy = copies.computeIfAbsent(block, _ -> new Block());
    copy.place = block.place;
    return copy;
  }

  private List<Register> liveAt(Block block) {
    return Objects.requireNonNull(liveness).at(block);
  }

  private BarrierRegion copy(Emitter code, List<Block> blocks, Map<Block, Block> copies) {
    Set<Register> assigned = new HashSet<>();
    for (Block block : blocks) {
      block.ops.forEach(op -> assigned.add(op.target()));
    }
    for (Block block : blocks) {
      code.begin(copyOf(block, copies));
      block.ops.subList(0, block.ops.size() - 1).forEach(code::add);
      if (block.exit().action() == Action.Simple.BARRIER) {
        leave(code, block.successors.getFirst(), assigned);
      } else {
        code.end(
            block.exit(),
            block.successors.stream().map(next -> copyOf(next, copies)).toArray(Block[]::new));
      }
    }
    compilation.charge(operations(code.unit.blocks));
    Cleanup.run(code.unit);
    Cleanup.addPolls(code.unit);
    return new BarrierRegion(code.unit, Objects.requireNonNull(uniformity).isInStep());
  }

  /** Saves what the next region needs and this one may have changed. */
  private void leave(Emitter code, Block next, Set<Register> assigned) {
    for (Register register : liveAt(next)) {
      if (!assigned.contains(register) || isCheap(register)) {
        continue;
      }
      if (isUniform(register)) {
        code.add(Op.of(new Action.Keep(keptSlot(register)), null, register));
      } else {
        Operand[] cell = cellOf(code, register);
        code.add(Op.of(new Action.Write(cellFor(register)), null, cell[0], cell[1], register));
      }
    }
    code.end(Op.of(Action.Simple.RETURN, null, Constant.of(numbers.getOrDefault(next, 0))));
  }

  private void restore(Emitter code, Register register, Set<Register> restored) {
    if (kernel.inputs.containsKey(register) || !restored.add(register)) {
      return;
    }
    Op op = onlyAssignments.get(register);
    if (op == null || !isCheap(register)) {
      code.add(
          isUniform(register)
              ? Op.move(
                  register, code.unit.input(new Input.Kept(keptSlot(register)), register.kind()))
              : Op.of(new Action.Read(cellFor(register)), register, cellOf(code, register)));
      return;
    }
    for (Operand operand : op.operands()) {
      if (operand instanceof Register source) {
        restore(code, source, restored);
      }
    }
    code.add(op);
  }

  private boolean isUniform(Register register) {
    return uniformity != null && uniformity.isUniform(register);
  }

  /** Only for a parked register, whose making the next region does not see. */
  OptionalInt likelyStride(Register register) {
    return uniformity != null && parking.containsKey(register)
        ? uniformity.likelyStride(register)
        : OptionalInt.empty();
  }

  private int keptSlot(Register register) {
    kept.putIfAbsent(register, kept.size());
    return kept.getOrDefault(register, 0);
  }

  private boolean isCheap(Register register) {
    return leftAfter(register, CHEAP) >= 0;
  }

  /** What is left of a budget of operations after working out a value from the inputs. */
  private int leftAfter(Operand value, int budget) {
    if (!(value instanceof Register register) || kernel.inputs.containsKey(register)) {
      return budget;
    }
    Op op = onlyAssignments.get(register);
    if (op == null || !op.isPure() || op.action() instanceof Action.Invoke) {
      return -1;
    }
    int left = budget - 1;
    for (Operand operand : op.operands()) {
      left = left < 0 ? left : leftAfter(operand, left);
    }
    return left;
  }

  private Operand[] cellOf(Emitter code, Register register) {
    int size = cellFor(register).size();
    Long start = parking.get(register);
    if (start == null) {
      start = parkingSize;
      parking.put(register, start);
      // The odd cache line keeps the arrays from all falling on the same cache sets.
      parkingSize +=
          ((long) size * compilation.shape.parkedItems() + CACHE_LINE + Long.BYTES - 1)
              & -Long.BYTES;
    }
    Operand item = new WorkItemQueries(code, compilation.shape).linearId();
    Operand base = code.sum(code.field(GroupField.PARKING_BASE), code.product(item, size));
    return new Operand[] {base, Constant.of(start.longValue())};
  }

  private static Cell cellFor(Register register) {
    return Cell.valueOf(register.kind().name());
  }
}
