package cldb.engine.exec;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.Fault;
import cldb.engine.schedule.Rounds;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function and all that it calls, as one array of steps. A step's number is a "pc". */
public final class LinkedCode {
  final Step[] steps;
  final LinkedFunction root;

  /** A fresh work-item's slots, which hold the constants. */
  final long[] template;

  private final Map<Statement, Integer> statements;

  LinkedCode(
      Step[] steps, LinkedFunction root, long[] template, Map<Statement, Integer> statements) {
    this.steps = steps;
    this.root = root;
    this.template = template;
    this.statements = statements;
  }

  public static LinkedCode of(Function root) {
    return new StepLinker(root).link();
  }

  public int entry() {
    return root.entry;
  }

  public boolean holds(LinkedFunction function) {
    return function.entry < steps.length && steps[function.entry].function == function;
  }

  /** Where a jump may go, in the order of its labels; or the entry of a call's callee. */
  public int[] destinations(int pc) {
    return steps[pc].destinations;
  }

  public boolean isJumpedTo(int pc) {
    return steps[pc].isJumpedTo;
  }

  public boolean isLoopHead(int pc) {
    return steps[pc].isLoopHead;
  }

  public int length() {
    return steps.length;
  }

  /** -1 for a statement that this code never comes to. */
  public int pcOf(Statement statement) {
    return statements.getOrDefault(statement, -1);
  }

  public Instruction instruction(int pc) {
    return steps[pc].instruction;
  }

  public LinkedFunction function(int pc) {
    return steps[pc].function;
  }

  /** Absent in a function that has no statements. */
  public @Nullable Statement statement(int pc) {
    return steps[pc].statement;
  }

  public Span span(int pc) {
    Step step = steps[pc];
    return step.instruction instanceof Statement statement ? statement.span() : step.site.span();
  }

  /** The step of each frame of a work-item that is at {@code pc}, the innermost first. */
  public List<Integer> stack(WorkItem item, int pc) {
    List<Integer> stack = new ArrayList<>();
    for (int at = pc; at != LinkedFunction.NO_CALLER; at = caller(item, at)) {
      stack.add(at);
    }
    return stack;
  }

  int caller(WorkItem item, int pc) {
    return (int) item.slots[steps[pc].function.callerSlot];
  }

  /** Where a work-item is whose turn has ended, as {@link Rounds} wants to know it. */
  long positionOf(WorkItem item) {
    if (!(steps[item.pc].instruction instanceof Instruction.Barrier barrier)) {
      return Rounds.FINISHED;
    }
    long rank = 0;
    for (int at = item.pc; at != LinkedFunction.NO_CALLER; at = caller(item, at)) {
      rank += steps[at].meetingsBefore;
    }
    return Rounds.position(barrier.meeting(), rank);
  }

  List<Fault.Caller> callers(WorkItem item) {
    return stack(item, item.pc).stream()
        .map(pc -> new Fault.Caller(function(pc).function.name(), span(pc)))
        .toList();
  }
}
