package cldb.engine.lockstep;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Loop;
import cldb.engine.bytecode.VariableTable;
import cldb.engine.bytecode.WaitingLoops;
import cldb.engine.schedule.Meeting;
import cldb.engine.sharing.LaneSharing;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Rewrites one function with joins: before some accesses, and at the end of each loop in which
 * lanes meet. The earliest lanes in the code go first, so without the latter a lane that skips a
 * meeting would run into the next turn ahead of those that wait there.
 */
final class Joins {
  private final Function function;
  private final List<Instruction> code = new ArrayList<>();
  private final BitSet joinsBefore;

  /** Where lanes meet, be it in a call or at the end of an inner loop. */
  private final BitSet meets = new BitSet();

  private final CodeBuilder out;
  private final Bypasses bypasses;
  private final Map<Label, Label> latches = new HashMap<>();
  private final List<Loop> latched = new ArrayList<>();

  private Joins(
      Function function,
      BitSet joinsBefore,
      Map<Function, Function> rewritten,
      VariableTable table) {
    this.function = function;
    this.joinsBefore = joinsBefore;
    meets.or(joinsBefore);
    for (Instruction instruction : function.code()) {
      switch (instruction) {
        case Instruction.Call call -> {
          Function callee = rewritten.getOrDefault(call.callee(), call.callee());
          meets.set(code.size(), meetsInSubGroups(callee));
          if (callee != call.callee()) {
            instruction = new Instruction.Call(call.targets(), callee, call.arguments());
          }
        }
        case Instruction.Barrier barrier ->
            meets.set(code.size(), barrier.meeting() != Meeting.GROUP);
        default -> {}
      }
      code.add(instruction);
    }
    List<Loop> loops = Loop.allIn(function);
    out = CodeBuilder.rewriting(function, table);
    bypasses = new Bypasses(function, joinsBefore, loops, out);
    for (Loop loop : loops) {
      if (spins(loop) || needsLatch(loop)) {
        latches.put(loop.head(), new Label());
        latched.add(loop);
        meets.set(loop.end());
      }
    }
  }

  /**
   * Gives the kernel itself if it needs none.
   *
   * @param accesses counted through the code of all functions, in the order of {@link
   *     #calleesFirst}
   */
  static Function add(Function kernel, BitSet accesses, VariableTable table) {
    Map<Function, Function> rewritten = new HashMap<>();
    int first = 0;
    for (Function function : calleesFirst(kernel)) {
      int end = first + function.code().size();
      rewritten.put(
          function, new Joins(function, accesses.get(first, end), rewritten, table).write());
      first = end;
    }
    return rewritten.getOrDefault(kernel, kernel);
  }

  static List<Function> calleesFirst(Function kernel) {
    return kernel.reachable().stream()
        .sorted(Comparator.comparingInt(Function::callDepth))
        .toList();
  }

  /** Whether only another work-item can end it, with no barrier to let one. */
  static boolean spins(Loop loop) {
    return WaitingLoops.includes(loop) && loop.body().stream().noneMatch(Joins::movesOn);
  }

  private static boolean movesOn(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Barrier barrier -> barrier.meeting() == Meeting.GROUP;
      case Instruction.Call call ->
          call.callee().has(Meeting.GROUP)
              || call.callee().code().stream().anyMatch(Joins::movesOn);
      default -> LaneSharing.isRetried(instruction);
    };
  }

  private static boolean meetsInSubGroups(Function function) {
    return function.has(Meeting.SUB_GROUP)
        || function.has(Meeting.JOIN)
        || function.has(Meeting.SPIN);
  }

  /** A loop needs none if each turn ends with a meeting that no lane can go round. */
  private boolean needsLatch(Loop loop) {
    int last = meets.previousSetBit(loop.end());
    if (last < loop.start()) {
      return false;
    }
    for (int at = last; at <= loop.end(); at++) {
      boolean waits = code.get(at) instanceof Instruction.Barrier || joinsBefore.get(at);
      if (waits && isOnEveryWay(at, loop)) {
        return false;
      }
    }
    return true;
  }

  private boolean isOnEveryWay(int meeting, Loop loop) {
    for (int at = loop.start(); at <= loop.end(); at++) {
      if (code.get(at) instanceof Instruction.Terminator jump) {
        for (Label label : Instructions.destinations(jump)) {
          int to = function.placeOf(label);
          boolean skips =
              at < meeting && (to == loop.start() || (to > meeting && to <= loop.end()));
          if ((skips && !bypasses.includes(at, label))
              || (at > meeting && to > loop.start() && to < meeting)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private Function write() {
    if (joinsBefore.isEmpty() && latched.isEmpty() && code.equals(function.code())) {
      return function;
    }
    for (int at = 0, next = 0; at < code.size(); at++) {
      if (joinsBefore.get(at)) {
        bypasses.writeJoin(at);
      }
      out.at(function.sites().get(at));
      if (code.get(at) instanceof Instruction.Terminator jump) {
        writeJump(jump, at);
      } else {
        out.add(code.get(at));
      }
      for (; next < latched.size() && latched.get(next).end() == at; next++) {
        Loop loop = latched.get(next);
        out.at(function.sites().get(loop.start() + 1));
        out.add(backTo(loop.head(), at));
        out.add(new Instruction.Barrier(Constant.of(0), spins(loop) ? Meeting.SPIN : Meeting.JOIN));
        out.jump(loop.head());
      }
    }
    return out.build(function.results());
  }

  private void writeJump(Instruction.Terminator jump, int at) {
    Map<Label, Label> ways = new LinkedHashMap<>();
    for (Label label : Instructions.destinations(jump)) {
      if (bypasses.includes(at, label)) {
        ways.put(label, new Label());
      }
    }
    out.add(redirect(jump, label -> ways.getOrDefault(label, backTo(label, at))));
    ways.forEach(
        (label, way) -> {
          out.add(way);
          bypasses.writeWay(at, label);
        });
  }

  private static Instruction redirect(Instruction.Terminator end, UnaryOperator<Label> instead) {
    return switch (end) {
      case Instruction.Jump jump -> new Instruction.Jump(instead.apply(jump.destination()));
      case Instruction.Branch branch ->
          new Instruction.Branch(
              branch.condition(), instead.apply(branch.ifTrue()), instead.apply(branch.ifFalse()));
      case Instruction.Switch cases ->
          new Instruction.Switch(
              cases.value(),
              cases.keys(),
              cases.destinations().stream().map(instead).toList(),
              instead.apply(cases.otherwise()));
      case Instruction.Return returned -> returned;
    };
  }

  /** Where a jump from here to a label goes instead. */
  private Label backTo(Label label, int from) {
    return latches.containsKey(label) && function.placeOf(label) < from
        ? latches.get(label)
        : label;
  }
}
