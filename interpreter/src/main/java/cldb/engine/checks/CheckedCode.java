package cldb.engine.checks;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Register;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** What a kernel's code alone tells of the checks for races and uninitialized values. */
public final class CheckedCode {
  /** Following more instructions would take longer than checking them. */
  private static final int MOST_STEPS = 1_000_000;

  private boolean readsUnsetRegisters;
  private boolean hasUnsetMemory;
  private boolean narrowsAtomics;
  private int steps;

  public CheckedCode(Function kernel) {
    for (Function function : kernel.reachable()) {
      hasUnsetMemory |= function != kernel && endsVariables(function);
      List<Instruction> code = function.code();
      for (int at = 0; at < code.size(); at++) {
        switch (code.get(at)) {
          case Instruction.Clear clear -> hasUnsetMemory |= !clear.initialized();
          case Instruction.Undefined unset when !readsUnsetRegisters ->
              readsUnsetRegisters = isReadFrom(at + 1, unset.target(), function);
          case Instruction.Atomic _ ->
              narrowsAtomics |= Sites.hasGroupScope(function.sites().get(at));
          default -> {}
        }
      }
    }
  }

  /** Whether a variable in registers may be read before it has a value. */
  public boolean readsUnsetRegisters() {
    return readsUnsetRegisters;
  }

  /** Whether a private variable in memory ever lacks a value. */
  public boolean hasUnsetMemory() {
    return hasUnsetMemory;
  }

  /** Whether an atomic is atomic within its group only, so that it can race with another. */
  public boolean narrowsAtomics() {
    return narrowsAtomics;
  }

  /** A pointer to a helper's variable may outlive it. */
  private static boolean endsVariables(Function helper) {
    return helper.memory().stream()
        .anyMatch(
            variable -> variable.space() == AddressSpace.PRIVATE && !variable.name().isEmpty());
  }

  /** Whether some way from a place reads the register before it sets it. */
  private boolean isReadFrom(int start, Register register, Function function) {
    BitSet seen = new BitSet();
    Deque<Integer> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      int at = waiting.pop();
      if (seen.get(at)) {
        continue;
      }
      seen.set(at);
      Instruction instruction = function.code().get(at);
      if (++steps > MOST_STEPS || Instructions.operands(instruction).contains(register)) {
        return true;
      }
      if (instruction instanceof Instruction.Terminator end) {
        for (Label label : Instructions.destinations(end)) {
          waiting.push(function.placeOf(label));
        }
      } else if (!Instructions.targets(instruction).contains(register)) {
        waiting.push(at + 1);
      }
    }
    return false;
  }
}
