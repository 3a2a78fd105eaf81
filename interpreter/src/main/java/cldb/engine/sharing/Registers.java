package cldb.engine.sharing;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** How a function uses its integer registers. One that it assigns again is a "variable". */
final class Registers {
  static final int NO_VARIABLE = -1;

  /** By the variable's number. */
  final List<Kind> variableKinds = new ArrayList<>();

  private final int[] variables;
  private final BitSet assigned = new BitSet();
  private final BitSet read = new BitSet();

  Registers(Function function) {
    variables = new int[function.registers().size()];
    Arrays.fill(variables, NO_VARIABLE);
    noteAssignments(function.parameters());
    for (Instruction instruction : function.code()) {
      noteAssignments(Instructions.targets(instruction));
      for (Operand operand : Instructions.operands(instruction)) {
        if (operand instanceof Register register) {
          read.set(register.index());
        }
      }
    }
    for (Register shown : function.kept()) {
      read.set(shown.index());
    }
  }

  private void noteAssignments(List<Register> targets) {
    for (Register target : targets) {
      int index = target.index();
      if (assigned.get(index)
          && variables[index] == NO_VARIABLE
          && Arithmetic.isInteger(target.kind())) {
        variables[index] = variableKinds.size();
        variableKinds.add(target.kind());
      }
      assigned.set(index);
    }
  }

  int variable(Register register) {
    return variables[register.index()];
  }

  /** By the code or by the debugger. */
  boolean isRead(Register register) {
    return read.get(register.index());
  }
}
