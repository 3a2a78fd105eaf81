package cldb.engine.exec;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the loops that only another work-item can end: they look at memory, store nothing, and
 * carry nothing from one turn to the next.
 */
public final class WaitingLoops {
  /** A spin is a few lines; looking no further keeps the search linear. */
  private static final int LONGEST = 64;

  private WaitingLoops() {}

  /** The labels at which such loops begin. */
  public static Set<Label> of(Function function) {
    List<Instruction> code = function.code();
    Map<Label, Integer> passed = new HashMap<>();
    Map<Label, Integer> ends = new HashMap<>();
    for (int at = 0; at < code.size(); at++) {
      if (code.get(at) instanceof Label label) {
        passed.put(label, at);
      } else if (code.get(at) instanceof Instruction.Terminator jump) {
        for (Label destination : Instructions.destinations(jump)) {
          if (passed.containsKey(destination)) {
            ends.put(destination, at);
          }
        }
      }
    }
    Set<Label> heads = new HashSet<>();
    ends.forEach(
        (head, end) -> {
          int start = passed.getOrDefault(head, 0);
          if (end - start <= LONGEST && onlyWaits(code.subList(start, end + 1))) {
            heads.add(head);
          }
        });
    return heads;
  }

  private static boolean onlyWaits(List<Instruction> body) {
    Set<Operand> fromBefore = new HashSet<>();
    Set<Operand> written = new HashSet<>();
    boolean looks = false;
    for (Instruction instruction : body) {
      switch (instruction) {
        case Instruction.Load _, Instruction.Atomic _ -> looks = true;
        case Instruction.Store _, Instruction.Copy _, Instruction.Call _, Instruction.Barrier _ -> {
          return false;
        }
        default -> {}
      }
      for (Operand operand : Instructions.operands(instruction)) {
        if (!written.contains(operand)) {
          fromBefore.add(operand);
        }
      }
      for (Register target : Instructions.targets(instruction)) {
        if (fromBefore.contains(target)) {
          return false;
        }
        written.add(target);
      }
    }
    return looks;
  }
}
