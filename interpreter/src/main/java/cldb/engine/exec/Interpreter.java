package cldb.engine.exec;

import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.RawMemory;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs one work-item's steps: a loop around a switch, on an array of slots that holds the registers
 * of all functions and the constants. A call notes its own pc in a slot of the callee, so there is
 * no stack.
 *
 * <p>When a {@link Halt} passes through, the step that threw it has had no effect, and the
 * work-item still stands before it.
 */
public final class Interpreter {
  /** Why a run ended. */
  public enum Pause {
    /** It ran as many steps as it was given, or was told to {@link #yieldAfterStep}. */
    YIELDED,
    /** It stands before a trapped statement. */
    TRAPPED,
    /** It has just returned from the trapped call, or from any while all statements are trapped. */
    RETURNED,
    /** It has finished, or waits at a barrier. */
    PARKED
  }

  /** No step has this pc. */
  public static final int NO_CALL = -1;

  private final GroupContext context;
  private final Step[] steps;
  private boolean @Nullable [] traps;
  private boolean trapsAll;
  private int trappedCall = NO_CALL;
  private boolean yielding;
  private boolean yieldsAtLoopHeads;
  private int lastReturn;

  /** Counts every step that has run. */
  long executed;

  Interpreter(GroupContext context, LinkedCode code) {
    this.context = context;
    this.steps = code.steps;
  }

  /** Says, by pc, before which statements to pause, and after which call. */
  public void trap(boolean @Nullable [] statements, boolean all, int call) {
    trappedCall = call;
    traps = statements;
    trapsAll = all;
  }

  public boolean trapsAll() {
    return trapsAll;
  }

  public int trappedCall() {
    return trappedCall;
  }

  /** Has each run end when it has jumped to the head of a loop. */
  public void yieldAtLoopHeads(boolean wanted) {
    yieldsAtLoopHeads = wanted;
  }

  /** For a monitor: ends the run once the present step is done. */
  public void yieldAfterStep() {
    yielding = true;
  }

  /** The pc of the latest return. */
  public int lastReturn() {
    return lastReturn;
  }

  /** The bits of the values of the latest return, while no further step has run. */
  public long[] returned(WorkItem item) {
    int[] values = steps[lastReturn].operands;
    long[] bits = new long[values.length];
    for (int component = 0; component < bits.length; component++) {
      bits[component] = item.slots[values[component]];
    }
    return bits;
  }

  Pause run(WorkItem item, long fuel) {
    long[] slots = item.slots;
    int pc = item.pc;
    long left = fuel;
    yielding = false;
    try {
      for (; left > 0; left--) {
        Step step = steps[pc];
        switch (step.action) {
          case COMPUTE ->
              slots[step.target] = step.opcode.apply(slots[step.first], slots[step.second]);
          case MOVE -> slots[step.target] = slots[step.first];
          case SELECT ->
              slots[step.target] = slots[slots[step.first] != 0 ? step.second : step.third];
          case STATEMENT -> {
            if (trapsAll || (traps != null && traps[pc])) {
              return Pause.TRAPPED;
            }
          }
          case POINTER_ADD -> {
            long scale = ((Instruction.PointerAdd) step.instruction).scale();
            slots[step.target] = Pointers.add(slots[step.first], slots[step.second], scale);
          }
          case JUMP, BRANCH -> {
            boolean takesFirst = step.action == Step.Action.JUMP || slots[step.first] != 0;
            pc = step.destinations[takesFirst ? 0 : 1] - 1;
            if (yieldsAtLoopHeads && steps[pc + 1].isLoopHead) {
              pc++;
              left--;
              return Pause.YIELDED;
            }
          }
          case SWITCH -> pc = chooseCase(step, slots[step.first]) - 1;
          case CALL -> pc = call(step, slots, pc) - 1;
          case BARRIER -> {
            item.state = WorkItem.State.AT_BARRIER;
            left--;
            return Pause.PARKED;
          }
          case RETURN -> {
            lastReturn = pc;
            int caller = (int) slots[step.function.callerSlot];
            if (caller == LinkedFunction.NO_CALLER) {
              item.state = WorkItem.State.FINISHED;
              left--;
              return Pause.PARKED;
            }
            transfer(slots, step.operands, steps[caller].targets);
            pc = caller;
            if (trapsAll || caller == trappedCall) {
              pc++;
              left--;
              return Pause.RETURNED;
            }
          }
          default -> {
            item.pc = pc;
            runInContext(step, slots);
            if (yielding) {
              pc++;
              left--;
              return Pause.YIELDED;
            }
          }
        }
        pc++;
      }
      return Pause.YIELDED;
    } finally {
      item.pc = pc;
      executed += fuel - left;
    }
  }

  private static int chooseCase(Step step, long value) {
    int index =
        Objects.requireNonNull(step.cases).getOrDefault(value, step.destinations.length - 1);
    return step.destinations[index];
  }

  private int call(Step step, long[] slots, int pc) {
    LinkedFunction callee = steps[step.destinations[0]].function;
    transfer(slots, step.operands, callee.parameters);
    slots[callee.callerSlot] = pc;
    return callee.entry;
  }

  private static void transfer(long[] slots, int[] from, int[] to) {
    for (int component = 0; component < to.length; component++) {
      slots[to[component]] = slots[from[component]];
    }
  }

  /** The steps that may fault, or ask where the work-item is. */
  private void runInContext(Step step, long[] slots) {
    switch (step.action) {
      case LOAD -> load(step, slots);
      case STORE -> store(step, slots);
      case INVOKE -> {
        long result = Objects.requireNonNull(step.invoker).call(context, slots, step.operands);
        if (step.target >= 0) {
          slots[step.target] = result;
        }
      }
      case QUERY -> {
        Instruction.Query query = (Instruction.Query) step.instruction;
        slots[step.target] = context.query(query.geometry(), (int) slots[step.first]);
      }
      case GUARD -> {
        if (slots[step.first] != 0) {
          Instruction.Guard guard = (Instruction.Guard) step.instruction;
          context.fault(guard.kind(), guard::message);
        }
      }
      case COPY -> {
        Instruction.Copy copy = (Instruction.Copy) step.instruction;
        context.copy(slots[step.first], slots[step.second], copy.size(), copy.alignment());
      }
      case CLEAR -> {
        Instruction.Clear clear = (Instruction.Clear) step.instruction;
        MemoryVariable variable = clear.variable();
        long address = context.write(variable.pointer().bits(), variable.size(), 1);
        RawMemory.fill(address, variable.size(), clear.fill());
      }
      case ATOMIC -> {
        Instruction.Atomic atomic = (Instruction.Atomic) step.instruction;
        slots[step.target] =
            context.atomic(
                atomic.op(), step.cell, slots[step.first], slots[step.second], slots[step.third]);
      }
      case FENCE -> VarHandle.fullFence();
      case WAIT -> context.waitOnMemory();
      default -> throw new IllegalStateException(step.action + " needs no context");
    }
  }

  private void load(Step step, long[] slots) {
    Instruction.Load load = (Instruction.Load) step.instruction;
    int size = step.cell.size();
    long pointer = Pointers.add(slots[step.first], load.offset());
    long address =
        context.locate(pointer, (long) size * step.targets.length, load.alignment(), false);
    for (int component = 0; component < step.targets.length; component++) {
      slots[step.targets[component]] = step.cell.read(address + (long) component * size);
    }
  }

  private void store(Step step, long[] slots) {
    Instruction.Store store = (Instruction.Store) step.instruction;
    int size = step.cell.size();
    int components = step.operands.length - 1;
    long pointer = Pointers.add(slots[step.operands[components]], store.offset());
    long address = context.locate(pointer, (long) size * components, store.alignment(), true);
    for (int component = 0; component < components; component++) {
      step.cell.write(address + (long) component * size, slots[step.operands[component]]);
    }
    context.settle();
  }
}
