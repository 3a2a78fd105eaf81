package cldb.engine.sharing;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Statement;
import cldb.engine.jit.Hook;
import cldb.engine.memory.NdRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs one function on {@link Value}s, for all work-items at once, and tells the {@link Survey} of
 * each access.
 *
 * <p>A round goes through the code from top to bottom, and a jump joins its {@link Facts} to those
 * of its label. Rounds are repeated until a jump back brings nothing new. So that this is soon, a
 * counter that grows in a loop is taken to grow without end, and the loop's test cuts it back.
 */
final class Walk {
  /** In later rounds, whatever still changes is unknown. */
  private static final int PATIENT_ROUNDS = 8;

  private final Survey survey;
  private final Function function;
  private final Registers registers;

  /** Of the registers that are assigned once. */
  private final @Nullable Value[] temporaries;

  private final Map<Label, Facts> atLabels = new HashMap<>();
  private final Set<Label> passed = new HashSet<>();
  private final List<Value> results = new ArrayList<>();
  private Facts facts;
  private int round;
  private boolean unsettled;

  /** Whether only jumps back lead to some code, which may then read temporaries from below it. */
  private boolean isTangled;

  Walk(Survey survey, Function function) {
    this.survey = survey;
    this.function = function;
    registers =
        survey
            .launch
            .launch()
            .kernel()
            .derived(function, Registers.class, () -> new Registers(function));
    temporaries = new Value[function.registers().size()];
    facts = new Facts(new Value[0], List.of());
  }

  /** Gives the function's results. */
  List<Value> run(List<Value> arguments, List<Long> lastPositions) {
    do {
      unsettled = false;
      passed.clear();
      facts = new Facts(new Value[registers.variableKinds.size()], lastPositions);
      assign(function.parameters(), arguments);
      walkOnce();
      round++;
    } while (unsettled);
    return results.isEmpty()
        ? Collections.nCopies(function.results().size(), Value.UNKNOWN)
        : results;
  }

  private void walkOnce() {
    survey.steps += function.code().size();
    boolean reached = true;
    Instruction previous = null;
    for (Instruction instruction : function.code()) {
      if (instruction instanceof Label label) {
        if (reached) {
          flowTo(label, facts);
        }
        passed.add(label);
        Facts known = atLabels.get(label);
        reached = known != null;
        facts = known == null ? facts : known.copy();
      } else if (reached && instruction instanceof Instruction.Terminator end) {
        leave(end, previous);
        reached = false;
      } else if (reached) {
        step(instruction);
      }
      previous = instruction;
    }
  }

  private void step(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute i -> assign(i.target(), compute(i));
      case Instruction.Move i -> assign(i.target(), read(i.source()));
      case Instruction.Undefined i -> assign(i.target(), Value.number(Index.ZERO));
      case Instruction.Select i -> assign(i.target(), join(read(i.ifTrue()), read(i.ifFalse())));
      case Instruction.Query i -> {
        Index dimension = read(i.dimension()).asNumber();
        assign(i.target(), Value.number(Arithmetic.query(range(), i.geometry(), dimension)));
      }
      case Instruction.PointerAdd i ->
          assign(i.target(), read(i.base()).moved(read(i.index()).asNumber(), i.scale()));
      case Instruction.Call i ->
          assign(i.targets(), survey.call(i.callee(), read(i.arguments()), facts.lastPositions));
      case Statement statement -> evaluateHooks(statement);
      default -> {
        useMemory(instruction);
        for (Register target : Instructions.targets(instruction)) {
          assign(target, Value.UNKNOWN);
        }
      }
    }
  }

  private Value compute(Instruction.Compute compute) {
    Value left = read(compute.left());
    Value right = read(compute.right());
    if (compute.target().kind() == Kind.I64) {
      survey.escape(left);
      survey.escape(right);
    }
    return Value.number(Arithmetic.compute(compute.opcode(), left.asNumber(), right.asNumber()));
  }

  /** A breakpoint's condition must see the values of the plain order, as the kernel must. */
  private void evaluateHooks(Statement statement) {
    for (Hook hook : survey.hooks) {
      CompiledExpression expression = hook.expression();
      if (expression != null && hook.statement().equals(statement)) {
        survey.call(expression.code(), read(expression.captured()), facts.lastPositions);
      }
    }
  }

  private void useMemory(Instruction instruction) {
    switch (instruction) {
      case Instruction.Load i ->
          access(i.pointer(), i.offset(), (long) i.cell().size() * i.targets().size(), false);
      case Instruction.Store i -> {
        access(i.pointer(), i.offset(), (long) i.cell().size() * i.values().size(), true);
        for (Value stored : read(i.values())) {
          survey.escape(stored);
        }
      }
      case Instruction.Copy i -> {
        access(i.source(), 0, i.size(), false);
        access(i.destination(), 0, i.size(), true);
      }
      case Instruction.Atomic i -> atomic(i);
      case Instruction.Invoke i -> {
        for (Value argument : read(i.arguments())) {
          if (!i.operation().isContextual()) {
            survey.escape(argument);
          } else if (!i.operation().isPerLaunch()) {
            survey.handOver(argument);
          }
        }
      }
      default -> {}
    }
  }

  private void access(Operand pointer, long offset, long size, boolean isWrite) {
    Value place = read(pointer).moved(Index.of(offset), 1);
    survey.access(place, size, isWrite, null, facts.lastPositions);
  }

  private void atomic(Instruction.Atomic atomic) {
    long size = atomic.target().kind() == Kind.I64 ? Long.BYTES : Integer.BYTES;
    AtomicOp op = atomic.op() == AtomicOp.SUB ? AtomicOp.ADD : atomic.op();
    boolean commutes =
        op != AtomicOp.EXCHANGE
            && op != AtomicOp.COMPARE_EXCHANGE
            && !registers.isRead(atomic.target());
    Value pointer = read(atomic.pointer());
    survey.escape(read(atomic.value()));
    survey.access(pointer, size, false, commutes ? op : null, facts.lastPositions);
    if (op != AtomicOp.LOAD) {
      survey.access(pointer, size, true, commutes ? op : null, facts.lastPositions);
    }
  }

  private void leave(Instruction.Terminator end, @Nullable Instruction previous) {
    if (end instanceof Instruction.Return returned) {
      List<Value> values = read(returned.values());
      if (results.isEmpty()) {
        results.addAll(values);
      }
      for (int lane = 0; lane < values.size(); lane++) {
        results.set(lane, join(results.get(lane), values.get(lane)));
      }
    } else if (end instanceof Instruction.Branch branch
        && previous instanceof Instruction.Compute test
        && isTestOf(branch, test)) {
      flowTo(branch.ifTrue(), given(Bound.of(test, true)));
      flowTo(branch.ifFalse(), given(Bound.of(test, false)));
    } else if (end instanceof Instruction.Branch branch) {
      flowTo(branch.ifTrue(), facts);
      flowTo(branch.ifFalse(), given(new Bound(branch.condition(), Constant.of(0), false)));
    } else {
      for (Label label : Instructions.destinations(end)) {
        flowTo(label, facts);
      }
    }
  }

  private boolean isTestOf(Instruction.Branch branch, Instruction.Compute test) {
    return branch.condition() instanceof Register condition
        && condition.index() == test.target().index()
        && registers.variable(condition) == Registers.NO_VARIABLE;
  }

  /** The facts where a comparison has come out one way. */
  private Facts given(@Nullable Bound test) {
    if (test == null) {
      return facts;
    }
    Index low = read(test.lower()).asNumber();
    Index high = read(test.upper()).asNumber();
    // With no negative bound, a signed and an unsigned comparison both limit the lower side.
    if (low == null || high == null || high.min < 0) {
      return facts;
    }
    long bound = high.max - (test.isStrict() ? 1 : 0);
    Facts narrowed = facts.copy();
    if (test.lower() instanceof Register register
        && registers.variable(register) != Registers.NO_VARIABLE) {
      narrowed.variables[registers.variable(register)] = Value.number(low.atMost(bound));
    }
    for (int d = 0; d < 3; d++) {
      Index position = Arithmetic.position(range(), d);
      Index rest = position == null ? null : low.plus(position.times(-1));
      if (rest != null && rest.isConstant()) {
        narrowed.limitPosition(d, bound - rest.base);
      }
    }
    return narrowed;
  }

  private void flowTo(Label label, Facts arriving) {
    boolean backward = passed.contains(label);
    Facts known = atLabels.get(label);
    if (known == null) {
      atLabels.put(label, arriving.copy());
      unsettled |= backward;
      isTangled |= backward;
      return;
    }
    unsettled |= known.admitPositions(arriving.lastPositions) && backward;
    for (int variable = 0; variable < known.variables.length; variable++) {
      Value old = known.variables[variable];
      Value value = arriving.variables[variable];
      Value both = old == null ? value : value == null ? old : join(old, value);
      if (both != null && !both.equals(old)) {
        known.variables[variable] = backward && old != null ? widen(variable, old, both) : both;
        unsettled |= backward;
      }
    }
  }

  private Value widen(int variable, Value old, Value grown) {
    Index before = old.asNumber();
    Index after = grown.asNumber();
    return before == null || after == null || after.min < before.min || round > PATIENT_ROUNDS
        ? grown.with(null)
        : grown.with(after.extendedTo(Arithmetic.ceiling(registers.variableKinds.get(variable))));
  }

  private Value join(Value one, Value other) {
    Value both = one.join(other);
    if (both.targets() == null) {
      survey.escape(one);
      survey.escape(other);
    }
    return both;
  }

  private NdRange range() {
    return survey.launch.range();
  }

  private Value read(Operand operand) {
    if (!Arithmetic.isInteger(operand.kind())) {
      return Value.UNKNOWN;
    }
    if (!(operand instanceof Register register)) {
      return survey.constant(((Constant) operand).bits());
    }
    int variable = registers.variable(register);
    Value value =
        variable == Registers.NO_VARIABLE
            ? temporaries[register.index()]
            : facts.variables[variable];
    return value == null ? Value.UNKNOWN : value;
  }

  private List<Value> read(List<? extends Operand> operands) {
    List<Value> values = new ArrayList<>(operands.size());
    for (Operand operand : operands) {
      values.add(read(operand));
    }
    return values;
  }

  private void assign(Register register, Value value) {
    int variable = registers.variable(register);
    if (variable == Registers.NO_VARIABLE) {
      unsettled |= isTangled && !value.equals(temporaries[register.index()]);
      temporaries[register.index()] = value;
    } else {
      facts.variables[variable] = value;
    }
  }

  private void assign(List<Register> targets, List<Value> values) {
    for (int lane = 0; lane < targets.size(); lane++) {
      assign(targets.get(lane), values.get(lane));
    }
  }
}
