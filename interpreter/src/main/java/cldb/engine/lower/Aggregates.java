package cldb.engine.lower;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Operand;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import java.util.List;
import java.util.Objects;

/**
 * Structs, unions and arrays as values: they stay in memory, and are copied from place to place.
 */
final class Aggregates {
  private final Context context;
  private final CodeBuilder code;

  Aggregates(Context context) {
    this.context = context;
    this.code = context.code;
  }

  /**
   * A pointer to the value that another function can read later: it cannot fault there, and the
   * next call does not overwrite it.
   */
  Operand pointerTo(Expr value) {
    Type type = value.type();
    if (value instanceof Expr.Load load
        && !(Subexpressions.root(load.place()) instanceof Place.Dereference)) {
      Address address = context.places.address(load.place());
      if (address.alignment() >= type.alignment()) {
        return address.materialize(code);
      }
      return copyOf(address, value);
    }
    return copyOf(source(value), value);
  }

  /** Gives the target's address. */
  Address assign(Expr.Assign assign) {
    Expr target = new Expr.Load(assign.target());
    Address source =
        Subexpressions.operands(target).isEmpty() || assign.value() instanceof Expr.Load
            ? source(assign.value())
            : Address.of(pointerTo(assign.value()), assign.type());
    Operand held = context.variables.heldAcross(List.of(source.pointer()), target).getFirst();
    Address destination = context.places.address(assign.target());
    context.at(assign);
    copy(destination, new Address(held, source.offset(), source.alignment()), assign.type());
    return destination;
  }

  void store(Address destination, Expr value) {
    Address source = source(value);
    context.at(value);
    copy(destination, source, value.type());
  }

  void copy(Address destination, Address source, Type type) {
    int alignment = Math.min(destination.alignmentFor(type), source.alignment());
    code.add(
        new Instruction.Copy(
            destination.materialize(code), source.materialize(code), type.size(), alignment));
  }

  private Operand copyOf(Address source, Expr value) {
    Type type = value.type();
    MemoryVariable temporary =
        code.declare("temporary " + type, type, AddressSpace.PRIVATE, type.alignment());
    context.at(value);
    copy(Address.of(temporary), source, type);
    return temporary.pointer();
  }

  /** Where the value lies just now. It must be copied before anything else is evaluated. */
  Address source(Expr value) {
    return switch (value) {
      case Expr.Load e -> context.places.address(e.place());
      case Expr.Assign e -> assign(e);
      case Expr.Call e -> Address.of(context.calls.call(e).getFirst(), e.type());
      case Expr.Conditional e -> Address.of(context.conditions.choose(e).getFirst(), e.type());
      case Expr.Convert e -> source(e.operand());
      case Expr.Comma e -> {
        context.values.discard(e.first());
        yield source(e.second());
      }
      case Expr.Statements e -> {
        context.statements.inExpression(e.statements());
        yield source(Objects.requireNonNull(e.result()));
      }
      case Expr.Zero e -> Address.of(StaticData.zeros(context.program, e.type()));
      default -> throw new IllegalArgumentException("no aggregate comes from " + value.span());
    };
  }
}
