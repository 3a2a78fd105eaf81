package cldb.engine.lower;

import cldb.engine.builtins.ScalarTypes;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.VectorType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds places, and does the pointer arithmetic that leads to them. */
final class PlaceLowering {
  private final Context context;
  private final CodeBuilder code;

  PlaceLowering(Context context) {
    this.context = context;
    this.code = context.code;
  }

  List<Operand> read(Expr.Load load) {
    if (load.place() instanceof Place.Named named
        && named.space() == AddressSpace.CONSTANT
        && named.variable().storage() == Variable.Storage.PROGRAM) {
      return StaticData.valueOf(context.program.storageOf(named.variable()));
    }
    Slot slot = slot(load.place());
    context.at(load);
    return slot.read(code);
  }

  /** Finds a place that is no aggregate. */
  Slot slot(Place place) {
    return switch (place) {
      case Place.Named named -> slot(named.variable());
      case Place.Temporary temporary -> slot(initialized(temporary));
      case Place.Components components -> components(slot(components.vector()), components);
      case Place.Dereference _, Place.Member _ -> new Slot.InMemory(address(place), place.type());
    };
  }

  Slot slot(Variable variable) {
    return switch (context.variables.locate(variable)) {
      case Location.InRegisters registers -> new Slot.InRegisters(registers.components());
      case Location.InMemory memory ->
          new Slot.InMemory(Address.of(memory.variable()), variable.type());
    };
  }

  /** Finds a place in memory that is about to be read or written. */
  Address address(Place place) {
    return address(place, true);
  }

  /** Only an access must stay inside its array: {@code &s.a[4]} is a fine end for a loop. */
  private Address address(Place place, boolean accessed) {
    return switch (place) {
      case Place.Named named -> address(named.variable());
      case Place.Temporary temporary -> address(initialized(temporary));
      case Place.Dereference dereference ->
          accessed ? accessedTarget(dereference.pointer()) : target(dereference.pointer());
      case Place.Member member -> {
        Address base = address(member.base(), accessed);
        int alignment = base.alignmentFor(member.base().type());
        yield new Address(base.pointer(), base.offset(), alignment).plus(member.field().offset());
      }
      case Place.Components _ -> throw new IllegalArgumentException("components have no address");
    };
  }

  Address address(Variable variable) {
    if (context.variables.locate(variable) instanceof Location.InMemory memory) {
      return Address.of(memory.variable());
    }
    throw new IllegalArgumentException("'" + variable + "' lives in registers");
  }

  /** Where a pointer points. Looks through arithmetic, to keep offsets and alignments known. */
  Address target(Expr pointer) {
    if (pointer instanceof Expr.AddressOf of) {
      return address(of.place(), false);
    }
    if (pointer instanceof Expr.PointerAdd add) {
      return moved(target(add.pointer()), add, null);
    }
    PointerType type = (PointerType) pointer.type();
    if (pointer instanceof Expr.Convert convert
        && convert.operand() instanceof Expr.AddressOf of
        && of.place().type() instanceof VectorType vector
        && vector.element() == type.pointee()) {
      // A subscript of a vector, which may be in a packed struct.
      return address(of.place(), false);
    }
    return new Address(context.values.scalar(pointer), 0, type.pointeeAlignment());
  }

  private Address accessedTarget(Expr pointer) {
    if (pointer instanceof Expr.PointerAdd add
        && add.pointer() instanceof Expr.AddressOf decay
        && decay.place().type() instanceof ArrayType array
        && array.element().equals(add.type().pointee())) {
      return moved(address(decay.place()), add, decay.place());
    }
    return target(pointer);
  }

  /** Adds the index to a base, which may be the start of an array that the index must stay in. */
  private Address moved(Address base, Expr.PointerAdd add, @Nullable Place array) {
    Operand held = context.variables.heldAcross(List.of(base.pointer()), add.index()).getFirst();
    Address start = new Address(held, base.offset(), base.alignment());
    Operand index = index(add.index());
    context.at(add);
    if (array != null) {
      MemberBounds.check(code, array, start, index);
    }
    return start.indexed(code, index, add.type().stride());
  }

  /** A {@code long} index, left as an I32 where it was widened from one that keeps its value. */
  Operand index(Expr index) {
    if (index instanceof Expr.Convert convert) {
      ScalarType from = ScalarTypes.of(convert.operand().type());
      if (from.isInteger() && (from == ScalarType.INT || from.size() < Integer.BYTES)) {
        return context.values.scalar(convert.operand());
      }
    }
    return context.values.scalar(index);
  }

  Operand difference(Expr.PointerDifference difference) {
    List<List<Operand>> pointers =
        context.values.inOrder(List.of(difference.left(), difference.right()));
    context.at(difference);
    Operand bytes =
        code.compute(Opcode.SUB_I64, pointers.getFirst().getFirst(), pointers.getLast().getFirst());
    return code.compute(Opcode.DIV_I64, bytes, Constant.of(difference.stride()));
  }

  private Variable initialized(Place.Temporary temporary) {
    Variable variable = temporary.variable();
    if (variable.storage() != Variable.Storage.PROGRAM) {
      context.declarations.initialize(variable, temporary.initializer(), temporary.span());
    }
    return variable;
  }

  private static Slot components(Slot vector, Place.Components chosen) {
    List<Integer> real = new ArrayList<>();
    List<Boolean> exists = new ArrayList<>();
    for (int component : chosen.components()) {
      exists.add(component < chosen.vector().type().components());
      if (exists.getLast()) {
        real.add(component);
      }
    }
    Slot slot;
    if (vector instanceof Slot.InRegisters all) {
      List<Register> registers = new ArrayList<>();
      for (int component : real) {
        registers.add(all.components().get(component));
      }
      slot = new Slot.InRegisters(registers);
    } else {
      Address address = ((Slot.InMemory) vector).address();
      slot = new Slot.ComponentsInMemory(address, ScalarTypes.of(chosen.type()), real);
    }
    return exists.contains(false)
        ? new Slot.Padded(slot, exists, Shapes.kind(chosen.type()))
        : slot;
  }
}
