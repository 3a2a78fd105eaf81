package cldb.engine.jit;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.runtime.CodePlace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One copy of a function inside a unit: what its registers and labels have become. */
final class Activation {
  final Function function;
  final RegisterFacts facts;
  final @Nullable CodePlace caller;
  final int hook;
  private final Emitter code;
  private final Addressing addressing;
  private final @Nullable Operand[] values;
  private final Map<Operand, Operand> passed = new HashMap<>();
  private final Map<Label, Block> blocks = new HashMap<>();

  Activation(
      Function function,
      RegisterFacts facts,
      @Nullable CodePlace caller,
      int hook,
      Emitter code,
      Addressing addressing) {
    this.function = function;
    this.facts = facts;
    this.caller = caller;
    this.hook = hook;
    this.code = code;
    this.addressing = addressing;
    this.values = new Operand[function.registers().size()];
  }

  void pass(List<Operand> arguments) {
    for (int component = 0; component < arguments.size(); component++) {
      Register parameter = function.parameters().get(component);
      Operand argument = addressing.snapshot(arguments.get(component));
      passed.put(parameter, argument);
      assign(parameter, argument);
    }
  }

  Operand read(Operand operand) {
    if (!(operand instanceof Register register)) {
      return operand;
    }
    Operand value = values[register.index()];
    return value != null ? value : declare(register);
  }

  List<Operand> read(List<? extends Operand> operands) {
    List<Operand> read = new ArrayList<>(operands.size());
    for (Operand operand : operands) {
      read.add(read(operand));
    }
    return read;
  }

  /** Also serves a register that a jump lets the code read before the place that assigns it. */
  private Register declare(Register register) {
    Register variable = code.variable(register.kind());
    values[register.index()] = variable;
    Operand origin = facts.origin(register);
    origin = origin == null || origin instanceof Constant ? origin : passed.get(origin);
    if (origin != null) {
      addressing.guess(variable, origin);
    }
    return variable;
  }

  void assign(Register register, Operand value) {
    if (values[register.index()] == null && facts.isAssignedOnce(register)) {
      values[register.index()] = addressing.snapshot(value);
    } else {
      code.assign((Register) read(register), value);
    }
  }

  /** The values must be stable, so that no assignment changes a later one. */
  void assign(List<Register> registers, List<Operand> stable) {
    for (int component = 0; component < registers.size(); component++) {
      assign(registers.get(component), stable.get(component));
    }
  }

  Block block(Label label) {
    return blocks.computeIfAbsent(label, _ -> new Block());
  }
}
