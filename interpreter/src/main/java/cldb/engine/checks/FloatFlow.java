package cldb.engine.checks;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds which floating-point inputs each value in a built-in function's code is made from. */
final class FloatFlow {
  private FloatFlow() {}

  /**
   * Maps each register that the code writes to its inputs. Empty for code that takes values from
   * memory or an image, since those may not be finite, or that is given a constant that is not.
   */
  static Map<Register, Set<Register>> inputsOfEach(List<Instruction> expansion) {
    Map<Register, Set<Register>> flow = new LinkedHashMap<>();
    Set<Register> all = new LinkedHashSet<>();
    for (Instruction instruction : expansion) {
      if (readsMemory(instruction) || hasNonFiniteConstant(instruction)) {
        return Map.of();
      }
      Set<Register> inputs = new LinkedHashSet<>();
      for (Operand operand : Instructions.operands(instruction)) {
        if (operand instanceof Register register) {
          inputs.addAll(
              flow.getOrDefault(register, isFloating(register) ? Set.of(register) : Set.of()));
        }
      }
      all.addAll(inputs);
      Instructions.targets(instruction).forEach(target -> flow.put(target, inputs));
    }
    if (expansion.stream().anyMatch(Instruction.Terminator.class::isInstance)) {
      flow.replaceAll((_, _) -> all);
    }
    return flow;
  }

  static boolean isFloating(Operand operand) {
    return operand.kind() == Kind.F32 || operand.kind() == Kind.F64;
  }

  private static boolean hasNonFiniteConstant(Instruction instruction) {
    for (Operand operand : Instructions.operands(instruction)) {
      if (operand instanceof Constant known && !Double.isFinite(known.value().doubleValue())) {
        return true;
      }
    }
    return false;
  }

  private static boolean readsMemory(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Load _, Instruction.Atomic _ -> true;
      case Instruction.Invoke call -> call.operation().isContextual();
      default -> false;
    };
  }
}
