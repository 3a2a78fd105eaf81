package cldb.engine.loops;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Statement;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Interpreter;
import cldb.engine.exec.JvmCode;
import cldb.engine.exec.LinkedCode;
import cldb.engine.exec.LinkedFunction;
import cldb.engine.exec.Window;
import cldb.engine.jit.Hook;
import cldb.engine.loops.Traps.Gate;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes one JVM method for the steps that a work-item can reach from where it stands, the nearest
 * first, until the method is full. Calls and breakpoints' conditions are inlined.
 *
 * <p>The code is cut into runs, which only their first step can enter. A run takes its steps off
 * the fuel where it ends, and the head of a loop leaves unless any way to the next head is paid
 * for.
 */
final class LoopWriter {
  /** The most steps in one method, and so on any way through it that passes no loop's head. */
  static final int LONGEST_TURN = 4096;

  /** The JVM allows 65,535. */
  private static final int MAX_BYTES = 40_000;

  private static final int BYTES_PER_BRANCH = 24;
  private static final int FUEL = 3;
  private static final int HITS = 5;
  private static final ClassDesc HITS_TYPE = JvmCode.describe(Traps.Hits.class);
  private static final MethodTypeDesc RUN =
      MethodTypeDesc.of(
          CD_long, JvmCode.describe(GroupContext.class), CD_long.arrayType(), CD_long, HITS_TYPE);

  private final CodeBuilder code;
  private final Traps traps;
  private final SlotLocals locals;
  private final StepWriter steps;
  private final Label leaving;
  private final Map<Start, Label> starts = new HashMap<>();

  /** Runs and exits that are jumped to and not yet written. */
  private final Deque<Runnable> pending = new ArrayDeque<>();

  private int stepsWritten;

  private record Start(InlinedCall frame, int pc) {}

  private LoopWriter(CodeBuilder code, InterpretedGroup group, Traps traps) {
    this.code = code;
    this.traps = traps;
    this.locals = new SlotLocals(code, group.code());
    this.steps = new StepWriter(code, locals, group);
    this.leaving = code.newLabel();
  }

  /** The stack has the step of each frame, the innermost first. */
  static LoopCode compile(InterpretedGroup group, List<Integer> stack, Traps traps) {
    List<Window> windows = new ArrayList<>();
    LoopCode made =
        JvmCode.instantiate(
            MethodHandles.lookup(),
            LoopCode.class,
            "Loop",
            "run",
            RUN,
            code -> {
              LoopWriter writer = new LoopWriter(code, group, traps);
              writer.writeFrom(InlinedCall.of(group.code(), stack), stack.getFirst());
              // The body is written a second time if its jumps turn out long.
              windows.clear();
              windows.addAll(writer.steps.windows);
            });
    made.windows = windows.toArray(new Window[0]);
    return made;
  }

  private void writeFrom(InlinedCall frame, int pc) {
    Label entering = code.newLabel();
    Label first = labelOf(frame, pc);
    code.goto_(entering);
    while (!pending.isEmpty()) {
      pending.remove().run();
    }
    code.labelBinding(leaving);
    locals.writeLeaving();
    code.lload(FUEL).lreturn().labelBinding(entering);
    locals.writeEntering();
    code.goto_(first);
  }

  private Label labelOf(InlinedCall frame, int pc) {
    locals.bytes += BYTES_PER_BRANCH;
    return starts.computeIfAbsent(
        new Start(frame, pc), _ -> later(() -> new Run(frame, pc).write()));
  }

  private Label later(Runnable writing) {
    Label label = code.newLabel();
    pending.add(
        () -> {
          code.labelBinding(label);
          locals.beginRun();
          writing.run();
        });
    return label;
  }

  /** Steps that follow one another. */
  private final class Run {
    private final InlinedCall frame;
    private final LinkedCode linked;
    private final int first;
    private final LinkedFunction function;
    private int pc;

    Run(InlinedCall frame, int first) {
      this.frame = frame;
      this.linked = frame.code();
      this.first = first;
      this.function = linked.function(first);
      this.pc = first;
    }

    void write() {
      if (linked.isLoopHead(pc)) {
        code.lload(FUEL).loadConstant((long) LONGEST_TURN).lcmp().iflt(exit());
      }
      while (writeStep()) {
        if (linked.isJumpedTo(++pc)) {
          charge(pc - first);
          code.goto_(labelOf(frame, pc));
          return;
        }
      }
    }

    /** False if the run ends with it. */
    private boolean writeStep() {
      if (++stepsWritten > LONGEST_TURN || locals.bytes > MAX_BYTES) {
        return leave();
      }
      return switch (linked.instruction(pc)) {
        case Statement _ -> frame.test() != null || passGates();
        case Instruction.Call call -> call(call);
        case Instruction.Return back -> giveBack(back);
        case Instruction.Terminator jump -> jump(jump);
        case Instruction other -> steps.write(function, other, this::exit) || leave();
      };
    }

    private boolean leave() {
      code.goto_(exit());
      return false;
    }

    /** The place that hands the work-item back, standing before this step. */
    private Label exit() {
      InlinedCall.Test test = frame.test();
      if (test != null) {
        return test.undecided();
      }
      int before = pc;
      Runnable saving = locals.savingTemporaries();
      locals.bytes += BYTES_PER_BRANCH;
      return later(
          () -> {
            saving.run();
            charge(before - first);
            code.aload(0)
                .loadConstant(before)
                .putfield(JvmCode.describe(LoopCode.class), "exit", CD_int)
                .goto_(leaving);
          });
    }

    private void charge(long count) {
      if (frame.test() == null && count > 0) {
        code.lload(FUEL).loadConstant(count).lsub().lstore(FUEL);
      }
    }

    private boolean jump(Instruction.Terminator jump) {
      int[] destinations = linked.destinations(pc);
      if (locals.bytes + destinations.length * 2 * BYTES_PER_BRANCH > MAX_BYTES) {
        return leave();
      }
      charge(pc + 1 - first);
      if (jump instanceof Instruction.Branch branch) {
        locals.push(function, branch.condition(), Kind.I32);
        code.ifne(labelOf(frame, destinations[0]));
      } else if (jump instanceof Instruction.Switch cases) {
        for (int index = 0; index < cases.keys().size(); index++) {
          locals.push(function, cases.value(), Kind.I64);
          code.loadConstant(cases.keys().get(index).longValue())
              .lcmp()
              .ifeq(labelOf(frame, destinations[index]));
        }
      }
      code.goto_(labelOf(frame, destinations[destinations.length - 1]));
      return false;
    }

    private boolean call(Instruction.Call call) {
      int entry = linked.destinations(pc)[0];
      LinkedFunction callee = linked.function(entry);
      transfer(call.arguments(), callee, call.callee().parameters());
      if (frame.test() == null) {
        locals.savingTemporaries().run();
        code.aload(SlotLocals.SLOTS)
            .loadConstant(callee.callerSlot())
            .loadConstant((long) pc)
            .lastore();
      }
      charge(pc + 1 - first);
      code.goto_(labelOf(frame.calling(pc), entry));
      return false;
    }

    private boolean giveBack(Instruction.Return back) {
      InlinedCall caller = frame.caller();
      InlinedCall.Test test = frame.test();
      if (caller == null && test != null) {
        locals.push(function, back.values().getFirst(), Kind.I64);
        code.lconst_0().lcmp().ifne(test.holds()).goto_(test.fails());
        return false;
      }
      if (caller == null || (test == null && frame.call() == traps.call())) {
        return leave();
      }
      Instruction.Call call = (Instruction.Call) linked.instruction(frame.call());
      List<Operand> values = back.values().subList(0, call.targets().size());
      values.forEach(value -> locals.push(function, value, value.kind()));
      // The callee's temporaries are dead, and the caller's go through their slots.
      locals.beginRun();
      for (int component = values.size() - 1; component >= 0; component--) {
        locals.pop(
            linked.function(frame.call()),
            call.targets().get(component),
            values.get(component).kind());
      }
      locals.savingTemporaries().run();
      charge(pc + 1 - first);
      code.goto_(labelOf(caller, frame.call() + 1));
      return false;
    }

    private void transfer(List<? extends Operand> from, LinkedFunction to, List<Register> targets) {
      for (int component = 0; component < targets.size(); component++) {
        Register target = targets.get(component);
        locals.push(function, from.get(component), target.kind());
        locals.pop(to, target, target.kind());
      }
    }

    /** Hits are counted only once no breakpoint of the statement needs the interpreter. */
    private boolean passGates() {
      List<Gate> gates = traps.gates().getOrDefault(pc, List.of());
      if (gates.isEmpty()) {
        return true;
      }
      if (!gates.stream().allMatch(LoopWriter::canPass)) {
        return leave();
      }
      Label exit = exit();
      int[] wasHit = new int[gates.size()];
      for (int index = 0; index < wasHit.length; index++) {
        wasHit[index] = code.allocateLocal(TypeKind.INT);
        code.iconst_0().istore(wasHit[index]);
        test(gates.get(index), wasHit[index], exit);
      }
      for (int index = 0; index < wasHit.length; index++) {
        int counter = gates.get(index).counter();
        if (counter != Gate.UNCOUNTED) {
          code.iload(wasHit[index]).ifThen(_ -> askHits("count", "(I)V", counter));
        }
      }
      return true;
    }

    private void test(Gate gate, int wasHit, Label exit) {
      Label holds = code.newLabel();
      Label fails = code.newLabel();
      CompiledExpression condition = gate.condition();
      if (condition != null) {
        LinkedCode own = LinkedCode.of(condition.code());
        var test = new InlinedCall.Test(holds, fails, exit);
        transfer(condition.captured(), own.function(own.entry()), condition.code().parameters());
        code.goto_(labelOf(new InlinedCall(own, null, Interpreter.NO_CALL, test), own.entry()));
      }
      code.labelBinding(holds);
      if (gate.counter() == Gate.UNCOUNTED) {
        code.goto_(exit);
      } else {
        askHits("stopsAtNext", "(I)Z", gate.counter());
        code.ifne(exit).iconst_1().istore(wasHit);
      }
      code.labelBinding(fails);
    }

    private void askHits(String method, String descriptor, int counter) {
      locals.bytes += BYTES_PER_BRANCH;
      code.aload(HITS)
          .loadConstant(counter)
          .invokeinterface(HITS_TYPE, method, MethodTypeDesc.ofDescriptor(descriptor));
    }
  }

  private static boolean canPass(Gate gate) {
    CompiledExpression condition = gate.condition();
    return condition == null ? gate.counter() != Gate.UNCOUNTED : Hook.accepts(condition);
  }
}
