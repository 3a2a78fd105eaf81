package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Folding;
import cldb.frontend.rules.LvalueRules;
import cldb.frontend.rules.PointerRules;
import cldb.frontend.rules.Types;
import cldb.frontend.rules.Vectors;
import cldb.frontend.source.Span;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/** Addresses, subscripts and members. */
final class AccessChecker {
  private final SourceChecker source;

  AccessChecker(SourceChecker source) {
    this.source = source;
  }

  /** Turns an array into a pointer to its first element, and leaves any other value alone. */
  Expr decay(Expr value) {
    if (value instanceof Expr.Load load && load.type() instanceof ArrayType array) {
      return pointerTo(load.place(), array.element(), load.span());
    }
    source.precisions.checkValue(value.type(), value.span());
    return value;
  }

  Expr addressOf(Expr operand, Span span) {
    if (!(operand instanceof Expr.Load load)) {
      throw Errors.type("this value has no address", span);
    }
    Place place = load.place();
    if (place instanceof Place.Components
        || place.type() instanceof ImageType
        || place.type() == OpaqueType.SAMPLER) {
      throw Errors.type(
          (place instanceof Place.Components ? "a vector's component" : "an image or a sampler")
              + " has no address",
          span);
    }
    if (place instanceof Place.Dereference dereference) {
      return dereference.pointer() instanceof Expr.Load
          ? new Expr.Convert(dereference.pointer(), dereference.pointer().type(), span)
          : dereference.pointer();
    }
    if (isInRegisterOfStoppedCode(place)) {
      throw Errors.type(
          "'" + LvalueRules.variable(place) + "' has no address, since the program never takes it",
          span);
    }
    return pointerTo(place, place.type(), span);
  }

  Expr dereference(Expr operand, Span span) {
    Expr pointer = decay(operand);
    if (!(pointer.type() instanceof PointerType type)) {
      throw Errors.type("'*' needs a pointer, not '" + operand.type() + "'", span);
    }
    if (!type.pointee().isComplete() && !(type.pointee() instanceof ArrayType)) {
      throw Errors.type(
          "cannot follow a pointer to the incomplete type '" + type.pointee() + "'", span);
    }
    return new Expr.Load(new Place.Dereference(pointer, type.pointee(), type.space(), span));
  }

  Expr index(Expr base, Expr subscript, Span span) {
    if (base.type() instanceof VectorType vector) {
      return component(
          base, vector, source.conversions.promotedInteger(subscript, "a subscript"), span);
    }
    Expr left = decay(base);
    Expr right = decay(subscript);
    boolean reversed = !(left.type() instanceof PointerType);
    if (reversed && !(right.type() instanceof PointerType)) {
      throw Errors.type(
          "a subscript needs an array, a pointer or a vector, not '" + base.type() + "'", span);
    }
    return dereference(add(reversed ? right : left, reversed ? left : right, span), span);
  }

  /** A pointer moved by a number of elements. */
  Expr add(Expr pointer, Expr count, Span span) {
    return new Expr.PointerAdd(
        pointer, elementCount(count), PointerRules.steppable(pointer.type(), span), span);
  }

  /** An integer as the {@code long} by which a pointer moves. */
  Expr elementCount(Expr count) {
    if (!(count.type().representation() instanceof ScalarType scalar && scalar.isInteger())) {
      throw Errors.type("an index must be an integer, not '" + count.type() + "'", count.span());
    }
    return Folding.convert(count, ScalarType.LONG);
  }

  Expr arrow(Expr base, Token name, Span span) {
    Expr pointer = decay(base);
    if (!(pointer.type() instanceof PointerType)) {
      throw Errors.type("'->' needs a pointer, not '" + base.type() + "'; did you mean '.'?", span);
    }
    return member(dereference(pointer, span), name, span);
  }

  Expr member(Expr base, Token name, Span span) {
    if (base.type() instanceof VectorType vector) {
      source.mentions.swizzle(vector, name);
      return Vectors.select(
          base, vector, Vectors.componentsNamed(name.getText(), vector, Lexeme.span(name)), span);
    }
    if (!(base.type() instanceof StructType struct)) {
      String hint = base.type() instanceof PointerType ? "; did you mean '->'?" : "";
      throw Errors.type("'" + base.type() + "' has no members" + hint, span);
    }
    Place place = placeOf(base);
    for (Members.Step step : source.members.pathTo(struct, name)) {
      place = new Place.Member(place, step.field(), span);
    }
    return new Expr.Load(place);
  }

  /** {@code v[i]}, which goes through memory unless the component is known. */
  private Expr component(Expr base, VectorType vector, Expr index, Span span) {
    if (index instanceof Expr.IntConstant constant) {
      if (constant.value() >= 0 && constant.value() < vector.components()) {
        return Vectors.select(base, vector, List.of((int) constant.value()), span);
      }
      // Macros leave such subscripts in code that never runs.
      source.warn("vector", "'" + vector + "' has no component " + constant.value(), span);
    }
    Place place = placeOf(base);
    int first = 0;
    if (place instanceof Place.Components part
        && areNeighbours(part)
        && !isInRegisterOfStoppedCode(place)) {
      first = part.components().getFirst();
      place = part.vector();
    }
    if (place instanceof Place.Components || isInRegisterOfStoppedCode(place)) {
      place = copyOf(base);
    }
    Expr components =
        new Expr.Convert(
            pointerTo(place, place.type(), span),
            LvalueRules.pointer(place, vector.element()),
            span);
    Expr start =
        first == 0
            ? components
            : add(components, new Expr.IntConstant(first, ScalarType.INT, span), span);
    return dereference(add(start, index, span), span);
  }

  private static boolean areNeighbours(Place.Components part) {
    List<Integer> components = part.components();
    return IntStream.range(0, components.size())
        .allMatch(i -> components.get(i) == components.getFirst() + i);
  }

  private Place placeOf(Expr value) {
    return value instanceof Expr.Load load ? load.place() : copyOf(value);
  }

  private Place copyOf(Expr value) {
    return source.variables.constTemporary(value.type(), value, value.span());
  }

  private boolean isInRegisterOfStoppedCode(Place place) {
    Variable variable = LvalueRules.variable(place);
    return source.frame.purpose == CheckedBody.Purpose.DEBUGGER
        && variable != null
        && variable.space() == AddressSpace.PRIVATE
        && !variable.isAddressTaken()
        && !Types.isAggregate(variable.type())
        && !source.frame.variables.contains(variable);
  }

  private Expr pointerTo(Place place, Type pointee, Span span) {
    Variable variable = LvalueRules.variable(place);
    CheckedBody frame = source.frame;
    if (variable != null && frame.purpose != CheckedBody.Purpose.TYPE_ONLY) {
      // A string literal joins the program only now, since one that fills an array needs no memory.
      if (variable.isSynthetic() && variable.storage() == Variable.Storage.PROGRAM) {
        if (frame.purpose == CheckedBody.Purpose.PROGRAM) {
          source.linker.define(variable);
        } else {
          frame.variables.add(variable);
        }
      }
      if (frame.purpose == CheckedBody.Purpose.PROGRAM || frame.variables.contains(variable)) {
        variable.takeAddress();
      }
    }
    return new Expr.AddressOf(place, LvalueRules.pointer(place, pointee), span);
  }
}
