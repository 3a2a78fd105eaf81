package cldb.engine.jit;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.WaitingLoops;
import cldb.engine.memory.Pointers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What can be said of a function's registers and loops before it is translated. A pointer's origin
 * is carried along moves and pointer arithmetic with a work list, and a register that gets two
 * origins has none.
 */
final class RegisterFacts {
  /** Stands for several origins, or for one that is not known. */
  private static final Operand MIXED = Constant.of(0.0);

  final Set<Label> waitingLoops;
  private final int[] assignments;
  private final Map<Operand, Operand> origins = new HashMap<>();

  RegisterFacts(Function function) {
    waitingLoops = WaitingLoops.of(function);
    assignments = new int[function.registers().size()];
    Map<Operand, List<Register>> derived = new HashMap<>();
    Deque<Operand> changed = new ArrayDeque<>();
    for (Register parameter : function.parameters()) {
      assignments[parameter.index()]++;
      join(parameter, parameter, changed);
    }
    for (Instruction instruction : function.code()) {
      for (Register target : Instructions.targets(instruction)) {
        assignments[target.index()]++;
        if (target.kind() != Kind.I64
            || (instruction instanceof Instruction.Undefined unset && unset.value().bits() == 0)) {
          continue;
        }
        Operand source = sourceOf(instruction);
        if (source instanceof Register) {
          derived.computeIfAbsent(source, _ -> new ArrayList<>()).add(target);
        } else if (source == MIXED) {
          join(target, MIXED, changed);
        } else if (source instanceof Constant(Kind _, long pointer) && !Pointers.isNull(pointer)) {
          join(target, Constant.of(Pointers.start(Pointers.id(pointer))), changed);
        }
      }
    }
    while (!changed.isEmpty()) {
      Operand source = changed.remove();
      for (Register target : derived.getOrDefault(source, List.of())) {
        join(target, origins.getOrDefault(source, MIXED), changed);
      }
    }
  }

  private static Operand sourceOf(Instruction instruction) {
    if (instruction instanceof Instruction.Move move) {
      return move.source();
    }
    return instruction instanceof Instruction.PointerAdd add ? add.base() : MIXED;
  }

  private void join(Register target, Operand origin, Deque<Operand> changed) {
    Operand known = origins.get(target);
    if (known == null || (known != MIXED && !known.equals(origin))) {
      origins.put(target, known == null ? origin : MIXED);
      changed.add(target);
    }
  }

  boolean isAssignedOnce(Register register) {
    return assignments[register.index()] == 1;
  }

  /**
   * The constant, or the parameter as it was passed, from which all of a pointer variable's values
   * derive. It is only a hint: accesses test it.
   */
  @Nullable Operand origin(Register register) {
    Operand origin = origins.get(register);
    return origin == MIXED ? null : origin;
  }
}
