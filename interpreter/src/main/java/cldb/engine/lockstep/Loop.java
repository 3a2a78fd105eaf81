package cldb.engine.lockstep;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.WaitingLoops;
import cldb.engine.schedule.Meeting;
import cldb.engine.sharing.LaneSharing;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The code from a label to the last jump back to it.
 *
 * @param spins whether only another work-item can end it, with no barrier to let one
 */
record Loop(Label head, int start, int end, boolean spins) {
  /** Each comes before those around it. */
  static List<Loop> of(Function function) {
    List<Instruction> code = function.code();
    Set<Label> waiting = WaitingLoops.of(function);
    Map<Label, Loop> loops = new HashMap<>();
    for (int at = 0; at < code.size(); at++) {
      if (code.get(at) instanceof Instruction.Terminator jump) {
        for (Label head : Instructions.destinations(jump)) {
          int start = function.placeOf(head);
          if (start < at) {
            boolean spins =
                waiting.contains(head) && code.subList(start, at).stream().noneMatch(Loop::movesOn);
            loops.put(head, new Loop(head, start, at, spins));
          }
        }
      }
    }
    return loops.values().stream()
        .sorted(Comparator.comparingInt(Loop::end).thenComparingInt(loop -> -loop.start))
        .toList();
  }

  /** The labels outside it that it jumps to. */
  Set<Label> exits(Function function) {
    List<Instruction> body = function.code().subList(start, end + 1);
    Set<Label> exits = new HashSet<>();
    for (Instruction instruction : body) {
      if (instruction instanceof Instruction.Terminator jump) {
        exits.addAll(Instructions.destinations(jump));
      }
    }
    body.stream().filter(Label.class::isInstance).forEach(exits::remove);
    return exits;
  }

  private static boolean movesOn(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Barrier barrier -> barrier.meeting() == Meeting.GROUP;
      case Instruction.Call call ->
          call.callee().has(Meeting.GROUP) || call.callee().code().stream().anyMatch(Loop::movesOn);
      default -> LaneSharing.isRetried(instruction);
    };
  }
}
