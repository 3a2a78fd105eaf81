package cldb.engine.jit.graph;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Operation;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.runtime.CompiledContext;
import cldb.engine.jit.runtime.GroupField;
import cldb.engine.jit.runtime.GroupMethod;
import cldb.engine.jit.runtime.Invariants;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Appends operations to a unit, folding constants.
 *
 * <p>A register that is assigned in one place only is "stable". Its assignment comes before all its
 * uses, so what was learnt about it there holds wherever it is used, as in SSA form.
 */
public final class Emitter {
  /** A longer switch is a chain of these, so that it can be split. */
  private static final int SWITCH_KEYS = 64;

  public final Unit unit;
  private final Invariants invariants;
  private final BitSet variables = new BitSet();
  private final Map<Object, Register> inputs = new HashMap<>();
  private final Map<Register, List<Op>> followers = new HashMap<>();
  private List<Op> ops = new ArrayList<>();
  private Block block = new Block();
  private boolean open;

  public Emitter(Unit unit, Invariants invariants) {
    this.unit = unit;
    this.invariants = invariants;
  }

  /** Goes on in a new block, which an open one runs into. */
  public void begin(Block next) {
    if (open) {
      block.jumpTo(next);
    }
    unit.blocks.add(next);
    block = next;
    ops = next.ops;
    open = true;
  }

  public boolean isOpen() {
    return open;
  }

  public void end(Op exit, Block... successors) {
    block.end(exit, successors);
    open = false;
  }

  public void jump(Block destination) {
    end(Op.of(Action.Simple.JUMP, null), destination);
  }

  public void branch(Operand condition, Block ifTrue, Block ifFalse) {
    if (condition instanceof Constant constant) {
      jump(constant.bits() != 0 ? ifTrue : ifFalse);
    } else {
      end(Op.of(Action.Simple.BRANCH, null, condition), ifTrue, ifFalse);
    }
  }

  /**
   * Goes to the destination of the key that an I32 has, and goes on here if it has none of them.
   */
  public void switchOn(Operand value, List<Integer> keys, List<Block> destinations) {
    for (int first = 0; first < keys.size(); first += SWITCH_KEYS) {
      int end = Math.min(first + SWITCH_KEYS, keys.size());
      List<Block> successors = new ArrayList<>(destinations.subList(first, end));
      Block rest = new Block();
      successors.add(rest);
      end(
          Op.of(new Action.Switch(keys.subList(first, end)), null, value),
          successors.toArray(new Block[0]));
      begin(rest);
    }
  }

  /** Runs some code only when the I32 condition is not zero. */
  public void when(Operand condition, Runnable body) {
    Block then = new Block();
    Block after = new Block();
    branch(condition, then, after);
    begin(then);
    body.run();
    begin(after);
  }

  /** Puts some straight code right behind the assignment of a stable register, out of any loop. */
  public void behind(Register register, Runnable code) {
    into(followers.computeIfAbsent(register, _ -> new ArrayList<>()), code);
  }

  /** Has some straight code go to another list of operations. */
  public void into(List<Op> other, Runnable code) {
    List<Op> resumed = ops;
    ops = other;
    code.run();
    ops = resumed;
  }

  /** Must come last. */
  public void finish() {
    for (Block each : followers.isEmpty() ? List.<Block>of() : unit.blocks) {
      List<Op> all = new ArrayList<>();
      for (Op op : each.ops) {
        all.add(op);
        if (op.target() != null) {
          all.addAll(followers.getOrDefault(op.target(), List.of()));
        }
      }
      each.ops = all;
    }
  }

  public void add(Op op) {
    ops.add(op);
  }

  public void assign(Register variable, Operand value) {
    add(Op.move(variable, value));
  }

  public Register stable(Kind kind) {
    return unit.register(kind);
  }

  public Register variable(Kind kind) {
    Register register = unit.register(kind);
    variables.set(register.index());
    return register;
  }

  private boolean isStable(Operand operand) {
    return !(operand instanceof Register register && variables.get(register.index()));
  }

  /** The operand's present value, as a stable one. */
  public Operand snapshot(Operand operand) {
    return isStable(operand) ? operand : value(Action.Simple.MOVE, operand.kind(), operand);
  }

  public Register value(Action action, Kind kind, Operand... operands) {
    Register target = stable(kind);
    add(Op.of(action, target, operands));
    return target;
  }

  public Register field(GroupField field) {
    return inputs.computeIfAbsent(field, _ -> unit.input(new Input.Field(field), field.kind()));
  }

  public Register invariant(Kind kind, List<?> key, ToLongFunction<CompiledContext> recipe) {
    return inputs.computeIfAbsent(
        key, _ -> unit.input(new Input.Invariant(invariants.slot(key, recipe)), kind));
  }

  public Operand compute(Opcode opcode, Operand operand) {
    return operand instanceof Constant constant
        ? new Constant(opcode.result(), opcode.apply(constant.bits(), 0))
        : value(new Action.Compute(opcode), opcode.result(), operand);
  }

  public Operand compute(Opcode opcode, Operand left, Operand right) {
    if (left instanceof Constant a && right instanceof Constant b) {
      return new Constant(opcode.result(), opcode.apply(a.bits(), b.bits()));
    }
    return value(new Action.Compute(opcode), opcode.result(), left, right);
  }

  public Operand sum(Operand left, Operand right) {
    if (left instanceof Constant constant && constant.bits() == 0) {
      return right;
    }
    if (right instanceof Constant constant && constant.bits() == 0) {
      return left;
    }
    return compute(Opcode.ADD_I64, left, right);
  }

  public Operand product(Operand value, long factor) {
    return factor == 1 ? value : compute(Opcode.MUL_I64, value, Constant.of(factor));
  }

  public Operand widen(Operand value) {
    return value.kind() == Kind.I32 ? compute(Opcode.I32_TO_I64, value) : value;
  }

  public Operand toBits(Operand value) {
    return switch (value.kind()) {
      case I32, I64 -> widen(value);
      case F32 -> widen(compute(Opcode.F32_TO_BITS, value));
      case F64 -> compute(Opcode.F64_TO_BITS, value);
    };
  }

  public Operand fromBits(Operand bits, Kind kind) {
    return switch (kind) {
      case I32 -> compute(Opcode.I64_TO_I32, bits);
      case I64 -> bits;
      case F32 -> compute(Opcode.F32_FROM_BITS, compute(Opcode.I64_TO_I32, bits));
      case F64 -> compute(Opcode.F64_FROM_BITS, bits);
    };
  }

  /** Calls a pure static method. */
  public Register invoke(Class<?> owner, String name, Operand... arguments) {
    List<Kind> kinds = new ArrayList<>();
    for (Operand argument : arguments) {
      kinds.add(argument.kind());
    }
    Operation operation = Operation.of(owner, name, kinds);
    return value(
        new Action.Invoke(operation), Objects.requireNonNull(operation.result()), arguments);
  }

  /** Calls a method of the group that only gives a value. */
  public Register ask(GroupMethod method, Kind kind, Operand... arguments) {
    return value(new Action.Runtime(method, true), kind, arguments);
  }

  /** Calls a method of the group that does something. */
  public void tell(GroupMethod method, @Nullable Register target, Operand... arguments) {
    add(Op.of(new Action.Runtime(method, false), target, arguments));
  }
}
