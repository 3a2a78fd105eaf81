package cldb.engine.exec;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Site;
import cldb.engine.bytecode.Statement;
import cldb.engine.bytecode.WaitingLoops;
import cldb.engine.exec.Step.Action;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Turns a function and its callees into {@link LinkedCode}. Each instruction becomes a {@link
 * Step}, but for the labels, of which only those of {@link WaitingLoops} stay. Jumps get their
 * destinations when their function is done, and calls when all are.
 */
final class StepLinker {
  private final Function root;
  private final Map<Function, LinkedFunction> functions = new LinkedHashMap<>();
  private final SlotAllocator slots = new SlotAllocator();
  private final List<Step> steps = new ArrayList<>();
  private final Map<Statement, Integer> statements = new HashMap<>();

  StepLinker(Function root) {
    this.root = root;
  }

  LinkedCode link() {
    for (Function function : root.reachable()) {
      LinkedFunction linked = new LinkedFunction(function);
      slots.allocate(linked);
      functions.put(function, linked);
      linkCode(linked);
    }
    for (Step step : steps) {
      if (step.instruction instanceof Instruction.Call call) {
        step.destinations = new int[] {linked(call.callee()).entry};
      }
    }
    if (root.hasBarrier()) {
      countMeetings();
    }
    return new LinkedCode(steps.toArray(new Step[0]), linked(root), slots.template(), statements);
  }

  private void countMeetings() {
    List<Step> calleesFirst = new ArrayList<>(steps);
    calleesFirst.sort(Comparator.comparingInt(step -> step.function.function.callDepth()));
    Map<Function, Long> counts = new HashMap<>();
    for (Step step : calleesFirst) {
      step.meetingsBefore = counts.getOrDefault(step.function.function, 0L);
      if (step.instruction instanceof Instruction.Call call) {
        counts.put(
            step.function.function, step.meetingsBefore + counts.getOrDefault(call.callee(), 0L));
      } else if (step.action == Action.BARRIER) {
        counts.put(step.function.function, step.meetingsBefore + 1);
      }
    }
  }

  private LinkedFunction linked(Function function) {
    return Objects.requireNonNull(functions.get(function));
  }

  private void linkCode(LinkedFunction linked) {
    linked.entry = steps.size();
    List<Instruction> code = linked.function.code();
    Set<Label> waits = WaitingLoops.of(linked.function);
    Map<Label, Integer> labels = new HashMap<>();
    List<Statement> all = linked.function.statements();
    Statement statement = all.isEmpty() ? null : all.getFirst();
    for (int at = 0; at < code.size(); at++) {
      Instruction instruction = code.get(at);
      if (instruction instanceof Statement reached) {
        statement = reached;
        statements.put(reached, steps.size());
      } else if (instruction instanceof Label label) {
        labels.put(label, steps.size());
        if (!waits.contains(label)) {
          continue;
        }
      }
      // A label's own site is that of the code before it.
      Site site = linked.function.sites().get(instruction instanceof Label ? at + 1 : at);
      Step step = new Step(actionOf(instruction), instruction, linked, site);
      step.statement = statement;
      fill(step);
      steps.add(step);
    }
    for (int pc = linked.entry; pc < steps.size(); pc++) {
      Step step = steps.get(pc);
      if (step.instruction instanceof Instruction.Terminator jump) {
        List<Label> destinations = Instructions.destinations(jump);
        step.destinations = new int[destinations.size()];
        for (int i = 0; i < destinations.size(); i++) {
          step.destinations[i] = Objects.requireNonNull(labels.get(destinations.get(i)));
          Step reached = steps.get(step.destinations[i]);
          reached.isJumpedTo = true;
          reached.isLoopHead |= step.destinations[i] <= pc;
        }
      }
    }
  }

  private void fill(Step step) {
    step.targets = slotsOf(Instructions.targets(step.instruction), step.function);
    step.operands = slotsOf(Instructions.operands(step.instruction), step.function);
    int count = step.operands.length;
    step.target = step.targets.length > 0 ? step.targets[0] : -1;
    step.first = count > 0 ? step.operands[0] : 0;
    step.second = count > 1 ? step.operands[1] : step.first;
    step.third = count > 2 ? step.operands[2] : step.first;
    switch (step.instruction) {
      case Instruction.Compute compute -> step.opcode = compute.opcode();
      case Instruction.Undefined undefined -> step.first = slots.slotOf(undefined.value());
      case Instruction.Invoke invoke -> step.invoker = Invoker.of(invoke.operation());
      case Instruction.Switch cases -> step.cases = indexOf(cases.keys());
      case Instruction.Load load -> step.cell = load.cell();
      case Instruction.Store store -> step.cell = store.cell();
      case Instruction.Atomic atomic ->
          step.cell = atomic.target().kind() == Kind.I64 ? Cell.I64 : Cell.I32;
      default -> {}
    }
  }

  private static Map<Long, Integer> indexOf(List<Long> keys) {
    Map<Long, Integer> index = new HashMap<>();
    for (int at = 0; at < keys.size(); at++) {
      index.putIfAbsent(keys.get(at), at);
    }
    return index;
  }

  private int[] slotsOf(List<? extends Operand> operands, LinkedFunction function) {
    int[] found = new int[operands.size()];
    for (int i = 0; i < found.length; i++) {
      found[i] =
          operands.get(i) instanceof Register register
              ? function.slots[register.index()]
              : slots.slotOf((Constant) operands.get(i));
    }
    return found;
  }

  private static Action actionOf(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Compute _ -> Action.COMPUTE;
      case Statement _ -> Action.STATEMENT;
      case Label _ -> Action.WAIT;
      case Instruction.Move _, Instruction.Undefined _ -> Action.MOVE;
      case Instruction.Select _ -> Action.SELECT;
      case Instruction.Invoke _ -> Action.INVOKE;
      case Instruction.Query _ -> Action.QUERY;
      case Instruction.PointerAdd _ -> Action.POINTER_ADD;
      case Instruction.Load _ -> Action.LOAD;
      case Instruction.Store _ -> Action.STORE;
      case Instruction.Copy _ -> Action.COPY;
      case Instruction.Clear _ -> Action.CLEAR;
      case Instruction.Atomic _ -> Action.ATOMIC;
      case Instruction.Guard _ -> Action.GUARD;
      case Instruction.Fence _ -> Action.FENCE;
      case Instruction.Barrier _ -> Action.BARRIER;
      case Instruction.Call _ -> Action.CALL;
      case Instruction.Jump _ -> Action.JUMP;
      case Instruction.Branch _ -> Action.BRANCH;
      case Instruction.Switch _ -> Action.SWITCH;
      case Instruction.Return _ -> Action.RETURN;
    };
  }
}
