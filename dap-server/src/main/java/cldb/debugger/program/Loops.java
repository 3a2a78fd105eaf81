package cldb.debugger.program;

import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.TreeSet;

/** Finds a function's loops by their jumps back, so those made with {@code goto} count too. */
public final class Loops {
  private Loops() {}

  /** The first statement of each loop around a statement, from the outermost in. */
  public static List<Statement> headsAround(CodePoint point) {
    List<Instruction> code = point.function().code();
    int here = code.indexOf(point.statement());
    var labelsBefore = new HashMap<Label, Integer>();
    for (int at = 0; at < here; at++) {
      if (code.get(at) instanceof Label label) {
        labelsBefore.put(label, at);
      }
    }

    var heads = new TreeSet<Integer>();
    for (Instruction later : code.subList(here + 1, code.size())) {
      for (Label destination : destinationsOf(later)) {
        Integer top = labelsBefore.get(destination);
        if (top != null) {
          heads.add(firstStatementFrom(top, code));
        }
      }
    }
    return heads.stream().map(at -> (Statement) code.get(at)).toList();
  }

  private static List<Label> destinationsOf(Instruction instruction) {
    return instruction instanceof Instruction.Terminator exit
        ? Instructions.destinations(exit)
        : List.of();
  }

  private static int firstStatementFrom(int start, List<Instruction> code) {
    int at = start;
    while (!(code.get(at) instanceof Statement)) {
      at++;
    }
    return at;
  }
}
