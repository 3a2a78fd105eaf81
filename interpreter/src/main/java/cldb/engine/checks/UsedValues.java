package cldb.engine.checks;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which registers of a function hold values that matter to what it does. */
final class UsedValues {
  private final Set<Register> used = new HashSet<>();

  UsedValues(Function function) {
    Map<Register, List<Operand>> sources = new HashMap<>();
    Deque<Operand> needed = new ArrayDeque<>();
    for (Instruction instruction : function.code()) {
      List<Operand> operands = Instructions.operands(instruction);
      if (instruction instanceof Instruction.Move || instruction instanceof Instruction.Compute) {
        Register target = Instructions.targets(instruction).getFirst();
        sources.computeIfAbsent(target, _ -> new ArrayList<>()).addAll(operands);
      } else {
        needed.addAll(operands);
      }
    }
    while (!needed.isEmpty()) {
      if (needed.remove() instanceof Register register && used.add(register)) {
        needed.addAll(sources.getOrDefault(register, List.of()));
      }
    }
  }

  boolean includes(Register register) {
    return used.contains(register);
  }
}
