package cldb.engine.checks;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Operand;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The plain reads of a function that only prepare an atomic, as the first try of a
 * compare-and-exchange does, or the test in {@code if (x > *most) atomic_max(most, x)}. The atomic
 * mends a stale value, so they work on every device.
 *
 * <p>A read counts if such an atomic on the same memory follows it in the code, with no barrier
 * between them.
 */
final class Guesses {
  /** Each pointer leads to another into the same memory, as far as one that stands for them all. */
  private final Map<Operand, Operand> kin = new HashMap<>();

  private final Set<Instruction> guesses = Collections.newSetFromMap(new IdentityHashMap<>());

  Guesses(Function function) {
    if (function.code().stream().noneMatch(Guesses::mendsStaleValues)) {
      return;
    }
    for (Instruction instruction : function.code()) {
      switch (instruction) {
        case Instruction.Move move -> join(move.target(), move.source());
        case Instruction.PointerAdd add -> join(add.target(), add.base());
        default -> {}
      }
    }
    Map<Operand, List<Instruction>> reads = new HashMap<>();
    for (Instruction instruction : function.code()) {
      switch (instruction) {
        case Instruction.Load load when load.targets().size() == 1 ->
            reads.computeIfAbsent(memoryOf(load.pointer()), _ -> new ArrayList<>()).add(load);
        case Instruction.Atomic atomic when mendsStaleValues(atomic) ->
            guesses.addAll(
                Objects.requireNonNullElse(reads.remove(memoryOf(atomic.pointer())), List.of()));
        case Instruction.Barrier _ -> reads.clear();
        default -> {}
      }
    }
  }

  boolean includes(Instruction.Load load) {
    return guesses.contains(load);
  }

  private static boolean mendsStaleValues(Instruction instruction) {
    return instruction instanceof Instruction.Atomic atomic
        && switch (atomic.op()) {
          case COMPARE_EXCHANGE,
              MIN,
              MAX,
              UMIN,
              UMAX,
              AND,
              OR,
              FLOAT_MIN,
              FLOAT_MAX,
              DOUBLE_MIN,
              DOUBLE_MAX ->
              true;
          case LOAD, EXCHANGE, ADD, SUB, XOR, FLOAT_ADD, DOUBLE_ADD -> false;
        };
  }

  private void join(Operand one, Operand other) {
    Operand from = memoryOf(one);
    Operand to = memoryOf(other);
    if (!from.equals(to)) {
      kin.put(from, to);
    }
  }

  private Operand memoryOf(Operand pointer) {
    Operand root = pointer;
    for (Operand next = kin.get(root); next != null; next = kin.get(root)) {
      root = next;
    }
    if (!root.equals(pointer)) {
      kin.put(pointer, root);
    }
    return root;
  }
}
