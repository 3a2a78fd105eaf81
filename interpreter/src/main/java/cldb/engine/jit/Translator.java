package cldb.engine.jit;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Operation;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Statement;
import cldb.engine.exec.Invoker;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Cleanup;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.graph.Unit;
import cldb.engine.jit.runtime.CodePlace;
import cldb.engine.jit.runtime.GroupMethod;
import cldb.engine.jit.runtime.NextRegions;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a function's bytecode into a {@link Unit}, in one walk from its first instruction to its
 * last.
 *
 * <p>A register that the bytecode assigns once simply stands for its value, so constants fold on
 * the way, among them the pointers to the kernel's buffers. A call is inlined by walking the callee
 * with an {@link Activation} of its own, and so is a hook's expression. A call that is not inlined
 * passes its components through the group.
 */
final class Translator {
  /** Calls that double at each level run for ages with no loop to look at the halt flag. */
  private static final long LONGEST_WITHOUT_POLL = 1_000_000;

  private final KernelCompilation compilation;
  private final int unitNumber;
  private final Emitter code;
  private final WorkItemQueries queries;
  private final Addressing addressing;
  private final MemoryOps memory;
  private final Promotion promotion = new Promotion();
  private long inlined;

  Translator(KernelCompilation compilation, int unitNumber) {
    this.compilation = compilation;
    this.unitNumber = unitNumber;
    code = new Emitter(new Unit(), compilation.invariants);
    queries = new WorkItemQueries(code, compilation.shape);
    addressing = new Addressing(compilation, code, queries, promotion);
    memory = new MemoryOps(compilation, code, addressing);
    code.begin(new Block());
  }

  Unit kernel(Function kernel) {
    List<Operand> arguments = new ArrayList<>();
    for (Register parameter : kernel.parameters()) {
      arguments.add(argument(arguments.size(), parameter.kind()));
    }
    body(kernel, arguments, null, CodePlace.NO_HOOK);
    return finish();
  }

  private Operand argument(int component, Kind kind) {
    Integer slot = compilation.shape.slots().get(component);
    if (slot != null && slot == Shape.NULL) {
      return Constant.of(Pointers.NULL);
    }
    Integer unit = compilation.shape.units().get(component);
    if (slot != null && unit != null) {
      return argumentInside(component, slot, unit);
    }
    Register value =
        code.invariant(kind, List.of("component", component), g -> g.parameter(component));
    if (slot != null) {
      addressing.noteStartOf(value, compilation.argument(slot));
    }
    return value;
  }

  /** As the sum of its allocation's start and an index, so that its accesses are as quick. */
  private Operand argumentInside(int component, int slot, int unit) {
    Register start = code.invariant(Kind.I64, List.of("start", slot), g -> g.pointerTo(slot));
    addressing.noteStartOf(start, compilation.argument(slot));
    Register index =
        code.invariant(
            Kind.I64,
            List.of("index", component),
            g -> (g.parameter(component) - g.pointerTo(slot)) / unit);
    addressing.noteNarrow(index);
    return addressing.add(start, index, unit);
  }

  Unit helper(Function helper) {
    if (compilation.inlining.size(helper) > LONGEST_WITHOUT_POLL) {
      code.add(Op.of(Action.Simple.POLL, null, Constant.of(CodePlace.NONE)));
    }
    List<Kind> kinds = new ArrayList<>();
    helper.parameters().forEach(parameter -> kinds.add(parameter.kind()));
    send(body(helper, receive(kinds), null, CodePlace.NO_HOOK));
    return finish();
  }

  private Unit finish() {
    code.end(Op.of(Action.Simple.RETURN, null, Constant.of(NextRegions.FINISHED)));
    code.finish();

    Cleanup.run(code.unit);
    if (promotion.run(code.unit, compilation.invariants)) {
      Cleanup.run(code.unit);
    }
    return code.unit;
  }

  private void send(List<Operand> values) {
    compilation.transfers(values.size());
    for (int component = 0; component < values.size(); component++) {
      code.tell(GroupMethod.SEND, null, Constant.of(component), code.toBits(values.get(component)));
    }
  }

  private List<Operand> receive(List<Kind> kinds) {
    List<Operand> values = new ArrayList<>();
    for (Kind kind : kinds) {
      values.add(
          code.fromBits(code.ask(GroupMethod.RECEIVE, Kind.I64, Constant.of(values.size())), kind));
    }
    return values;
  }

  /** Gives the results, as stable operands. */
  private List<Operand> body(
      Function function, List<Operand> arguments, @Nullable CodePlace caller, int hook) {
    compilation.charge(function.code().size());
    Activation frame =
        new Activation(function, compilation.facts(function), caller, hook, code, addressing);
    frame.pass(arguments);
    List<Register> results = new ArrayList<>();
    Block exit = null;
    int last = function.code().size() - 1;
    for (int at = 0; at <= last; at++) {
      Instruction instruction = function.code().get(at);
      if (!code.isOpen() && !(instruction instanceof Label)) {
        continue;
      }
      if (!(instruction instanceof Instruction.Return returned)) {
        translate(frame, instruction, at);
        continue;
      }
      List<Operand> values = frame.read(returned.values());
      if (exit == null && at == last) {
        values.replaceAll(addressing::snapshot);
        return values;
      }
      if (exit == null) {
        exit = new Block();
        function.results().forEach(kind -> results.add(code.variable(kind)));
      }
      for (int component = 0; component < values.size(); component++) {
        code.assign(results.get(component), values.get(component));
      }
      code.jump(exit);
    }
    code.begin(exit == null ? new Block() : exit);
    List<Operand> values = new ArrayList<>();
    for (Kind kind : function.results()) {
      values.add(exit == null ? Constant.zero(kind) : code.snapshot(results.get(values.size())));
    }
    return values;
  }

  private CodePlace place(Activation frame, int at) {
    Function function = frame.function;
    return new CodePlace(
        function.code().get(at),
        function.name(),
        function.sites().get(at).span(),
        frame.caller,
        unitNumber,
        frame.hook,
        null);
  }

  private Constant number(Activation frame, int at) {
    return Constant.of(compilation.number(place(frame, at)));
  }

  private void translate(Activation frame, Instruction instruction, int at) {
    List<Operand> in = frame.read(Instructions.operands(instruction));
    switch (instruction) {
      case Instruction.Compute i -> frame.assign(i.target(), compute(i.opcode(), in));
      case Statement statement -> {
        if (frame.hook == CodePlace.NO_HOOK) {
          compilation.hooksAt(statement).forEach(hook -> hook(frame, hook, at));
        }
      }
      case Label label -> {
        code.begin(frame.block(label));
        frame.block(label).place = compilation.number(place(frame, at + 1));
        if (frame.facts.waitingLoops.contains(label)) {
          code.tell(GroupMethod.WAIT_AT, null, number(frame, at + 1));
        }
      }
      case Instruction.Move i -> frame.assign(i.target(), in.getFirst());
      case Instruction.Undefined i -> frame.assign(i.target(), i.value());
      case Instruction.Select i -> frame.assign(i.target(), select(in));
      case Instruction.Invoke i -> invoke(frame, i, in, at);
      case Instruction.Query i -> frame.assign(i.target(), query(i, in.getFirst()));
      case Instruction.PointerAdd i ->
          frame.assign(i.target(), addressing.add(in.get(0), in.get(1), i.scale()));
      case Instruction.Load i ->
          frame.assign(i.targets(), memory.load(i, in.getFirst(), place(frame, at)));
      case Instruction.Store i ->
          memory.store(i, in.subList(0, in.size() - 1), in.getLast(), place(frame, at));
      case Instruction.Copy i -> memory.copy(i, in.get(0), in.get(1), place(frame, at));
      case Instruction.Clear i -> memory.clear(i.variable(), i.fill());
      case Instruction.Atomic i ->
          frame.assign(
              i.target(), memory.atomic(i.op(), in.get(0), in.get(1), in.get(2), place(frame, at)));
      case Instruction.Guard _ ->
          code.when(
              in.getFirst(), () -> code.tell(GroupMethod.GUARD_FAILED, null, number(frame, at)));
      case Instruction.Fence _ -> code.tell(GroupMethod.FENCE, null);
      case Instruction.Barrier _ -> {
        Block next = new Block();
        code.end(Op.of(Action.Simple.BARRIER, null, number(frame, at)), next);
        code.begin(next);
      }
      case Instruction.Call i -> frame.assign(i.targets(), call(frame, i.callee(), in, at));
      case Instruction.Jump i -> code.jump(frame.block(i.destination()));
      case Instruction.Branch i ->
          code.branch(in.getFirst(), frame.block(i.ifTrue()), frame.block(i.ifFalse()));
      case Instruction.Switch i -> switchOn(frame, i, in.getFirst());
      case Instruction.Return _ -> throw new IllegalStateException("the body ends the call");
    }
  }

  private Operand compute(Opcode opcode, List<Operand> in) {
    in.forEach(promotion::escapes);
    Operand result =
        opcode.isUnary()
            ? code.compute(opcode, in.getFirst())
            : code.compute(opcode, in.get(0), in.get(1));
    if (opcode == Opcode.I32_TO_I64 || opcode == Opcode.U32_TO_I64) {
      addressing.noteNarrow(result);
    }
    return result;
  }

  private Operand select(List<Operand> in) {
    if (in.getFirst() instanceof Constant condition) {
      return in.get(condition.bits() != 0 ? 1 : 2);
    }
    return code.value(Action.Simple.SELECT, in.get(1).kind(), in.toArray(new Operand[0]));
  }

  private Operand query(Instruction.Query query, Operand dimension) {
    Operand answer = queries.query(query.geometry(), dimension);
    if (compilation.shape.isNarrow()) {
      addressing.noteNarrow(answer);
    }
    return answer;
  }

  private void invoke(Activation frame, Instruction.Invoke invoke, List<Operand> in, int at) {
    Operation operation = invoke.operation();
    Register target = invoke.target();
    long[] bits = operation.isPerLaunch() ? fixedBits(in) : null;
    if (target != null && bits != null) {
      List<?> key = List.of(operation, Arrays.toString(bits));
      frame.assign(
          target, code.invariant(target.kind(), key, g -> Invoker.evaluate(operation, g, bits)));
      return;
    }
    if (operation.isContextual()) {
      code.tell(GroupMethod.STAND_AT, null, number(frame, at));
    }
    Register result = target == null ? null : code.stable(target.kind());
    code.add(new Op(new Action.Invoke(operation), result, in));
    if (target != null && result != null) {
      frame.assign(target, result);
    }
  }

  /** Null unless they are the same in every launch, as constants and the handles of images are. */
  private long @Nullable [] fixedBits(List<Operand> operands) {
    long[] bits = new long[operands.size()];
    for (int at = 0; at < bits.length; at++) {
      Allocation argument = addressing.arguments.get(operands.get(at));
      if (argument != null && argument.image() != null) {
        bits[at] = argument.pointer();
      } else if (operands.get(at) instanceof Constant constant) {
        bits[at] = constant.bits();
      } else {
        return null;
      }
    }
    return bits;
  }

  private List<Operand> call(Activation frame, Function callee, List<Operand> in, int at) {
    // A hook's faults must be known as the hook's, which only the places of inlined code say.
    if (frame.hook != CodePlace.NO_HOOK || compilation.inlining.inlines(callee, inlined)) {
      long before = inlined;
      List<Operand> results = body(callee, in, place(frame, at), frame.hook);
      inlined = before + compilation.inlining.size(callee);
      return results;
    }
    send(in);
    code.tell(GroupMethod.CALL, null, Constant.of(compilation.unitOf(callee)), number(frame, at));
    return receive(callee.results());
  }

  private void hook(Activation frame, Hook hook, int at) {
    Constant id = Constant.of(hook.id());
    CompiledExpression expression = hook.expression();
    if (expression == null) {
      code.tell(GroupMethod.HOOK, null, id, Constant.of(0L));
      return;
    }
    List<Operand> captured = frame.read(expression.captured());
    Operand value = body(expression.code(), captured, place(frame, at), hook.id()).getFirst();
    if (!hook.isCondition()) {
      code.tell(GroupMethod.HOOK, null, id, code.toBits(value));
      return;
    }
    // Two branches, because HotSpot drops each that is never taken, and tests a comparison
    // directly.
    Block report = new Block();
    Block otherwise = new Block();
    Block after = new Block();
    code.branch(value, report, otherwise);
    code.begin(otherwise);
    code.branch(code.value(Action.Simple.HOOK_FAILED, Kind.I32), report, after);
    code.begin(report);
    code.tell(GroupMethod.HOOK, null, id, Constant.of(0L));
    code.begin(after);
  }

  private void switchOn(Activation frame, Instruction.Switch cases, Operand value) {
    List<Block> destinations = cases.destinations().stream().map(frame::block).toList();
    if (value.kind() == Kind.I32 && value instanceof Register) {
      code.switchOn(value, cases.keys().stream().map(Long::intValue).toList(), destinations);
    } else {
      for (int i = 0; i < destinations.size(); i++) {
        Constant key = new Constant(value.kind(), cases.keys().get(i));
        Block rest = new Block();
        code.branch(
            code.compute(Opcode.of("EQ", value.kind()), value, key), destinations.get(i), rest);
        code.begin(rest);
      }
    }
    code.jump(frame.block(cases.otherwise()));
  }
}
