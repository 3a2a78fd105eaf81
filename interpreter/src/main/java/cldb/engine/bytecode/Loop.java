package cldb.engine.bytecode;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The code from a label to the last jump back to it, by the places of the two. */
public record Loop(Function function, int start, int end) {
  /** Each comes before those around it. */
  public static List<Loop> allIn(Function function) {
    Map<Label, Loop> byHead = new HashMap<>();
    for (int at = 0; at < function.code().size(); at++) {
      if (function.code().get(at) instanceof Instruction.Terminator jump) {
        for (Label head : Instructions.destinations(jump)) {
          if (function.placeOf(head) < at) {
            byHead.put(head, new Loop(function, function.placeOf(head), at));
          }
        }
      }
    }
    List<Loop> loops = new ArrayList<>(byHead.values());
    loops.sort(Comparator.comparingInt(Loop::end).thenComparingInt(loop -> -loop.start));
    return loops;
  }

  public Label head() {
    return (Label) function.code().get(start);
  }

  public List<Instruction> body() {
    return function.code().subList(start, end + 1);
  }

  /** The labels outside it that it jumps to. */
  public Set<Label> exits() {
    Set<Label> exits = new HashSet<>();
    for (Instruction instruction : body()) {
      if (instruction instanceof Instruction.Terminator jump) {
        exits.addAll(Instructions.destinations(jump));
      }
    }
    exits.removeIf(label -> function.placeOf(label) >= start && function.placeOf(label) <= end);
    return exits;
  }
}
