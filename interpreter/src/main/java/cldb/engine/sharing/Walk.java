package cldb.engine.sharing;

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
import cldb.engine.sharing.BranchTest.Alias;
import cldb.engine.sharing.DigitSource.Reading;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs one function on {@link KnownValue}s, for all work-items at once. A round goes through the
 * code from top to bottom. Rounds are repeated until the {@link Flow} settles, and the last one
 * counts.
 */
final class Walk {
  /** Covers the directions of any lattice. */
  private static final int MAX_TURNS = 32;

  private final Survey survey;
  private final Function function;
  private final Registers registers;
  private final Flow flow;

  /** Of the registers that are no variables. */
  private final @Nullable KnownValue[] temporaries;

  /** By register, where it was last assigned. */
  private final int[] assignedAt;

  private final BitSet seenBranches = new BitSet();

  /** The heads of the loops that have too many turns to be unrolled. */
  private final BitSet longLoops = new BitSet();

  private Summary summary = new Summary();
  private Facts facts;
  private int place;
  private int lastLabel;

  Walk(Survey survey, Function function) {
    this.survey = survey;
    this.function = function;
    registers =
        survey
            .launch
            .launch()
            .kernel()
            .derived(function, Registers.class, () -> new Registers(function));
    flow = new Flow(survey, function, registers);
    temporaries = new KnownValue[function.registers().size()];
    assignedAt = new int[temporaries.length];
    facts = new Facts(new KnownValue[0], DigitLimits.NONE);
  }

  Summary run(List<KnownValue> arguments, DigitLimits limits, PrivateWords words) {
    do {
      flow.beginRound();
      summary = new Summary();
      facts = new Facts(new KnownValue[registers.variableKinds.size()], limits);
      facts.words = words;
      place = Registers.ENTRY;
      lastLabel = Registers.ENTRY;
      assign(function.parameters(), arguments);
      walk(0, function.code().size());
    } while (flow.unsettled);
    return summary;
  }

  private void walk(int from, int until) {
    List<Instruction> code = function.code();
    survey.charge(until - from);
    boolean reached = true;
    for (place = from; place < until; place++) {
      Instruction instruction = code.get(place);
      if (instruction instanceof Label label) {
        if (reached) {
          flow.jump(place, label, facts);
        }
        lastLabel = place;
        Facts known = flow.at(label);
        reached = known != null && !unroll(label, known);
        facts = known == null ? facts : known;
      } else if (reached && instruction instanceof Instruction.Terminator end) {
        leave(end);
        reached = false;
      } else if (reached) {
        step(instruction);
      }
    }
  }

  /**
   * Walks each turn of a loop by itself, and then stands at its end. False if it is no such loop.
   */
  private boolean unroll(Label head, Facts entering) {
    int start = place;
    Integer end = survey.isClose ? registers.loopEnds.get(start) : null;
    if (end == null || longLoops.get(start) || flow.isTangled) {
      return false;
    }
    Facts next = entering;
    for (int turn = 0; next != null && turn <= MAX_TURNS; turn++) {
      flow.beginTurn(head, end);
      facts = next;
      lastLabel = start;
      walk(start + 1, end + 1);
      next = flow.endTurn(head);
    }
    if (next != null) {
      longLoops.set(start);
      flow.unsettled = true;
    }
    // They have the values of the last turn, and the loop may have been left in any.
    for (Instruction instruction : function.code().subList(start, end)) {
      for (Register target : Instructions.targets(instruction)) {
        survey.escape(Objects.requireNonNullElse(temporaries[target.index()], KnownValue.UNKNOWN));
        temporaries[target.index()] = null;
      }
    }
    place = end;
    return true;
  }

  private void step(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute i -> assign(i.target(), compute(i));
      case Instruction.Move i -> assign(i.target(), read(i.source()));
      case Instruction.Undefined i -> assign(i.target(), read(i.value()));
      case Instruction.Select i -> assign(i.target(), select(i));
      case Instruction.Query i -> {
        Index answer =
            IndexArithmetic.query(survey.launch.range(), i.geometry(), number(i.dimension()));
        assign(i.target(), KnownValue.number(answer));
      }
      case Instruction.PointerAdd i ->
          assign(i.target(), read(i.base()).moved(number(i.index()), i.scale()));
      case Instruction.Call i -> call(i.callee(), i.arguments(), i.targets());
      case Instruction.Invoke i -> invoke(i);
      case Statement statement -> evaluateHooks(statement);
      default -> {
        int before = summary.accesses.size();
        useMemory(instruction);
        if (survey.tellsInstructions && summary.accesses.size() > before) {
          summary.byInstruction.put(
              instruction, List.copyOf(summary.accesses.subList(before, summary.accesses.size())));
        }
        assign(Instructions.targets(instruction), usePrivateWords(instruction));
      }
    }
  }

  private KnownValue compute(Instruction.Compute compute) {
    KnownValue left = read(compute.left());
    KnownValue right = read(compute.right());
    if (compute.target().kind() == Kind.I64) {
      survey.escape(left);
      survey.escape(right);
    }
    Reading reading = readingOf(compute.left());
    return KnownValue.number(
        IndexArithmetic.compute(compute.opcode(), left.asNumber(), right.asNumber(), reading));
  }

  private Reading readingOf(Operand operand) {
    if (!(operand instanceof Register register)) {
      return new Reading(function, Registers.NO_VARIABLE, place);
    }
    int since = assignedAt[register.index()];
    if (registers.isReassigned(register)) {
      // An assignment further down is that of the last round.
      since = since < place ? Math.max(since, lastLabel) : lastLabel;
    }
    return new Reading(function, register.index(), since);
  }

  private KnownValue select(Instruction.Select select) {
    Index condition = number(select.condition());
    return condition != null && condition.isConstant()
        ? read(condition.base != 0 ? select.ifTrue() : select.ifFalse())
        : survey.join(read(select.ifTrue()), read(select.ifFalse()));
  }

  private void invoke(Instruction.Invoke invoke) {
    List<KnownValue> arguments = read(invoke.arguments());
    Routines.summarize(survey, invoke.operation(), arguments, facts.limits, summary);
    if (Routines.mayWriteAnywhere(invoke.operation())) {
      facts.words = PrivateWords.NONE;
    }
    Register target = invoke.target();
    if (target != null) {
      assign(target, KnownValue.number(Routines.result(survey, invoke.operation(), arguments)));
    }
  }

  private void call(Function callee, List<? extends Operand> arguments, List<Register> targets) {
    Summary called = survey.call(callee, read(arguments), facts.limits, facts.words);
    summary.callees.add(called);
    facts.words = Objects.requireNonNullElse(called.words, PrivateWords.NONE);
    for (int component = 0; component < targets.size(); component++) {
      assign(
          targets.get(component),
          called.results.isEmpty() ? KnownValue.UNKNOWN : called.results.get(component));
    }
  }

  /** A breakpoint's condition must see the values of the plain order, as the kernel must. */
  private void evaluateHooks(Statement statement) {
    for (Hook hook : survey.hooks) {
      CompiledExpression expression = hook.expression();
      if (expression != null && hook.statement().equals(statement)) {
        // It may be evaluated or not.
        PrivateWords words = facts.words;
        call(expression.code(), expression.captured(), List.of());
        facts.words = words.join(facts.words);
      }
    }
  }

  private void useMemory(Instruction instruction) {
    switch (instruction) {
      case Instruction.Load i ->
          access(i.pointer(), i.offset(), (long) i.cell().size() * i.targets().size(), false);
      case Instruction.Store i -> {
        access(i.pointer(), i.offset(), (long) i.cell().size() * i.values().size(), true);
        for (KnownValue stored : read(i.values())) {
          survey.escape(stored);
        }
      }
      case Instruction.Copy i -> {
        access(i.source(), 0, i.size(), false);
        access(i.destination(), 0, i.size(), true);
      }
      case Instruction.Atomic i -> {
        survey.escape(read(i.value()));
        summary.add(i, read(i.pointer()), registers.isRead(i.target()), facts.limits);
      }
      default -> {}
    }
  }

  /** Notes what an instruction leaves in private memory, and gives what it finds there. */
  private List<KnownValue> usePrivateWords(Instruction instruction) {
    int targets = Instructions.targets(instruction).size();
    List<KnownValue> found = new ArrayList<>(Collections.nCopies(targets, KnownValue.UNKNOWN));
    if (survey.isClose) {
      facts.words = PrivateAccess.follow(survey, instruction, this::read, facts.words, found);
    }
    return found;
  }

  private void access(Operand pointer, long offset, long size, boolean isWrite) {
    summary.add(read(pointer).moved(Index.of(offset), 1), size, isWrite, facts.limits);
  }

  private void leave(Instruction.Terminator end) {
    if (end instanceof Instruction.Return returned) {
      summary.words = summary.words == null ? facts.words : summary.words.join(facts.words);
      List<KnownValue> results = summary.results;
      for (int component = 0; component < returned.values().size(); component++) {
        KnownValue value =
            read(returned.values().get(component)).forgetting(function, Registers.ENTRY);
        if (component == results.size()) {
          results.add(value);
        }
        results.set(component, survey.join(results.get(component), value));
      }
    } else if (end instanceof Instruction.Branch branch) {
      follow(branch.ifTrue(), true);
      follow(branch.ifFalse(), false);
      seenBranches.set(place);
    } else {
      for (Label label : Instructions.destinations(end)) {
        flow.jump(place, label, facts);
      }
    }
  }

  /** Takes one way of a branch, with what its test then shows. */
  private void follow(Label label, boolean holds) {
    BranchTest test = registers.comparisonAt(place);
    BranchTest.Sides sides =
        test.given(
            holds,
            number(test.lefts().getFirst().operand()),
            number(test.rights().getFirst().operand()));
    if (sides != null) {
      Facts narrowed = facts.copy();
      narrow(narrowed, test.lefts(), sides.left());
      narrow(narrowed, test.rights(), sides.right());
      flow.jump(place, label, narrowed);
      if (survey.tellsInstructions) {
        summary.ways.merge(function.code().get(place), holds ? 1 : 2, Integer::sum);
      }
    } else if (registers.inLoops.get(place) && !seenBranches.get(place) && !flow.isUnrolling()) {
      // No loop ends in its first turn, and each loop after it would wait for a round of its own.
      flow.jump(place, label, facts);
      flow.unsettled = true;
    }
  }

  private void narrow(Facts narrowed, List<Alias> side, @Nullable Index index) {
    if (index == null) {
      return;
    }
    narrowed.limits = narrowed.limits.given(index);
    Index tested = number(side.getFirst().operand());
    long added = 0;
    // A number that varies is known only where nothing has wrapped.
    for (Alias alias : tested == null || tested.isConstant() ? side.subList(0, 1) : side) {
      Index addend = number(alias.addend());
      if (addend == null || !addend.isConstant()) {
        return;
      }
      added += addend.base;
      if (alias.operand() instanceof Register register
          && registers.variable(register) != Registers.NO_VARIABLE) {
        narrowed.variables[registers.variable(register)] =
            KnownValue.number(index.plus(Index.of(-added)));
      }
    }
  }

  private @Nullable Index number(Operand operand) {
    return read(operand).asNumber();
  }

  private KnownValue read(Operand operand) {
    if (!IndexArithmetic.isInteger(operand.kind())) {
      return KnownValue.UNKNOWN;
    }
    if (!(operand instanceof Register register)) {
      return survey.constant(((Constant) operand).bits());
    }
    int variable = registers.variable(register);
    KnownValue value =
        variable == Registers.NO_VARIABLE
            ? temporaries[register.index()]
            : facts.variables[variable];
    return value == null ? KnownValue.UNKNOWN : value;
  }

  private List<KnownValue> read(List<? extends Operand> operands) {
    List<KnownValue> values = new ArrayList<>(operands.size());
    for (Operand operand : operands) {
      values.add(read(operand));
    }
    return values;
  }

  private void assign(Register register, KnownValue value) {
    int variable = registers.variable(register);
    assignedAt[register.index()] = place;
    if (variable == Registers.NO_VARIABLE) {
      flow.unsettled |= flow.isTangled && !value.equals(temporaries[register.index()]);
      temporaries[register.index()] = value;
    } else {
      facts.variables[variable] = value;
    }
  }

  private void assign(List<Register> targets, List<KnownValue> values) {
    for (int component = 0; component < targets.size(); component++) {
      assign(targets.get(component), values.get(component));
    }
  }
}
