package cldb.engine.sharing;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Loop;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * How a function uses its integer registers and its labels. A "variable" is a register of which
 * different things are known in different places: it is assigned again, or it is named and tested.
 */
final class Registers {
  static final int NO_VARIABLE = -1;

  /** The place at which the parameters are assigned. */
  static final int ENTRY = -1;

  /** By the variable's number. */
  final List<Kind> variableKinds = new ArrayList<>();

  /** The places from a label to a jump back to it. */
  final BitSet inLoops = new BitSet();

  private final int[] variables;
  private final int reassignedVariables;
  private final BitSet assigned = new BitSet();
  private final BitSet read = new BitSet();
  private final Map<Integer, BranchTest> comparisons = new HashMap<>();

  /**
   * For each loop that is only entered at its head, the places of that and of its last jump back.
   */
  final NavigableMap<Integer, Integer> loopEnds = new TreeMap<>();

  Registers(Function function) {
    variables = new int[function.registers().size()];
    Arrays.fill(variables, NO_VARIABLE);
    noteAssignments(function.parameters());
    for (int place = 0; place < function.code().size(); place++) {
      note(function, place);
    }
    reassignedVariables = variableKinds.size();
    for (Loop loop : Loop.allIn(function)) {
      inLoops.set(loop.start(), loop.end() + 1);
      loopEnds.put(loop.start(), loop.end());
    }
    dropLoopsWithSideEntries(function);
    BitSet tested = new BitSet();
    for (BranchTest comparison : comparisons.values()) {
      for (BranchTest.Alias left : comparison.lefts()) {
        mark(List.of(left.operand()), tested);
      }
      for (BranchTest.Alias right : comparison.rights()) {
        mark(List.of(right.operand()), tested);
      }
    }
    for (Register shown : function.kept()) {
      read.set(shown.index());
      if (tested.get(shown.index())) {
        makeVariable(shown);
      }
    }
  }

  private void note(Function function, int place) {
    List<Instruction> code = function.code();
    Instruction instruction = code.get(place);
    noteAssignments(Instructions.targets(instruction));
    mark(Instructions.operands(instruction), read);
    if (instruction instanceof Instruction.Branch branch) {
      comparisons.put(place, BranchTest.at(code, place, branch.condition()));
    }
  }

  private void dropLoopsWithSideEntries(Function function) {
    List<Instruction> code = function.code();
    for (int place = 0; place < code.size() && !loopEnds.isEmpty(); place++) {
      if (code.get(place) instanceof Instruction.Terminator end) {
        for (Label destination : Instructions.destinations(end)) {
          int from = place;
          int to = function.placeOf(destination);
          loopEnds
              .headMap(to)
              .entrySet()
              .removeIf(
                  loop ->
                      to <= loop.getValue() && (from < loop.getKey() || from > loop.getValue()));
        }
      }
    }
  }

  private static void mark(List<Operand> operands, BitSet registers) {
    for (Operand operand : operands) {
      if (operand instanceof Register register) {
        registers.set(register.index());
      }
    }
  }

  private void noteAssignments(List<Register> targets) {
    for (Register target : targets) {
      if (assigned.get(target.index())) {
        makeVariable(target);
      }
      assigned.set(target.index());
    }
  }

  private void makeVariable(Register register) {
    if (variables[register.index()] == NO_VARIABLE && IndexArithmetic.isInteger(register.kind())) {
      variables[register.index()] = variableKinds.size();
      variableKinds.add(register.kind());
    }
  }

  int variable(Register register) {
    return variables[register.index()];
  }

  boolean isReassigned(Register register) {
    return variable(register) != NO_VARIABLE && !isSetOnce(variable(register));
  }

  boolean isSetOnce(int variable) {
    return variable >= reassignedVariables;
  }

  /** By the code or by the debugger. */
  boolean isRead(Register register) {
    return read.get(register.index());
  }

  /** Of the branch at a place. */
  BranchTest comparisonAt(int place) {
    return Objects.requireNonNull(comparisons.get(place));
  }
}
