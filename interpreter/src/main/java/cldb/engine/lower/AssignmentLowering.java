package cldb.engine.lower;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Site;
import cldb.frontend.tree.BinaryOperator;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import java.util.List;

/**
 * Assignment of scalars and vectors. The right side is evaluated before the target is found, as
 * clang does it. Each method gives the expression's value only where that is {@code used}.
 */
final class AssignmentLowering {
  private final Context context;
  private final CodeBuilder code;

  AssignmentLowering(Context context) {
    this.context = context;
    this.code = context.code;
  }

  List<Operand> assign(Expr.Assign assign, boolean used) {
    List<Operand> value = context.values.components(assign.value());
    value =
        used
            ? context.variables.snapshot(value)
            : context.variables.heldAcross(value, new Expr.Load(assign.target()));
    Slot slot = context.places.slot(assign.target());
    code.at(new Site(assign.target().span(), assign));
    // A built-in's result stays in a register of its own, where checks see it before the variable.
    write(slot, value, !used && !(assign.value() instanceof Expr.BuiltinCall));
    return used ? value : List.of();
  }

  List<Operand> update(Expr.Update update, boolean used) {
    List<Operand> operand =
        update.computation() instanceof PointerType
            ? List.of(context.places.index(update.operand()))
            : context.values.components(update.operand());
    operand = context.variables.heldAcross(operand, new Expr.Load(update.target()));
    Slot slot = context.places.slot(update.target());
    Site target = new Site(update.target().span(), update);
    code.at(target);
    List<Operand> old = slot.read(code);
    if (used) {
      old = context.variables.snapshot(old);
    }
    context.at(update);
    List<Operand> result = updated(update, old, operand);
    code.at(target);
    write(slot, result, !used);
    return !used ? List.of() : update.yieldsOld() ? old : result;
  }

  private List<Operand> updated(Expr.Update update, List<Operand> old, List<Operand> operand) {
    Type computation = update.computation();
    if (computation instanceof PointerType pointer) {
      Operand index = operand.getFirst();
      if (update.operator() == BinaryOperator.SUBTRACT) {
        index = index.kind() == Kind.I32 ? code.compute(Opcode.I32_TO_I64, index) : index;
        index = code.compute(Opcode.NEG_I64, index);
      }
      return List.of(code.pointerAdd(old.getFirst(), index, pointer.stride()));
    }
    List<Operand> left = OperatorLowering.convert(code, old, update.type(), computation);
    List<Operand> result = context.fusion.binary(update.operator(), computation, left, operand);
    return OperatorLowering.convert(code, result, computation, update.type());
  }

  private void write(Slot slot, List<Operand> value, boolean mayRetarget) {
    if (mayRetarget
        && slot instanceof Slot.InRegisters registers
        && value.size() == 1
        && !context.variables.owns(value.getFirst())) {
      code.assignTemporary(registers.components().getFirst(), value.getFirst());
    } else {
      slot.write(code, value);
    }
  }
}
