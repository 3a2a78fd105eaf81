package cldb.frontend.rules;

import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.Place;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates what the language requires to be constant. As clang does, it sees through const
 * variables with constant initializers. A result reads no variable and calls nothing.
 */
public final class Constants {
  /** A byte offset in a variable, or with no variable an address, as {@code offsetof} makes. */
  private record Location(@Nullable Variable variable, long offset) {}

  private final ObjLongConsumer<Span> countValues;
  private final Map<Variable, Initializer> automatic = new HashMap<>();
  private final Map<Variable, Map<Long, Expr>> byOffset = new HashMap<>();

  /** {@code countValues} is told of the values that copies of other constants add. */
  public Constants(ObjLongConsumer<Span> countValues) {
    this.countValues = countValues;
  }

  /** Notes the value of a const automatic variable, if it is constant. */
  public void remember(Variable variable, Initializer initializer) {
    Initializer value = resolve(initializer);
    if (value != null && !variable.declared().isVolatile()) {
      automatic.put(variable, value);
    }
  }

  public Expr.IntConstant integer(Expr value, String what) {
    if (Types.isInteger(value.type())
        && resolve(Folding.convert(value, value.type().representation()))
            instanceof Expr.IntConstant constant) {
      return constant;
    }
    throw new Rejection("constant", what + " must be a constant integer", value.span());
  }

  /** The initializer of a program-scope variable, evaluated. */
  public Initializer require(Initializer initializer) {
    List<Initializer.Element> elements = new ArrayList<>(initializer.elements().size());
    for (Initializer.Element element : initializer.elements()) {
      if (!addResolved(element, elements)) {
        throw new Rejection(
            "constant",
            "a static or program-scope variable needs a constant initializer",
            element.value().span());
      }
    }
    for (Initializer.Element element : elements) {
      if (!(element.value() instanceof Expr.IntConstant)) {
        countOperands(element.value(), element.value().span());
      }
    }
    return new Initializer(elements);
  }

  /** Vectors are not folded, so one that is made from others repeats all of their operands. */
  private void countOperands(Expr value, Span span) {
    List<Expr> operands =
        switch (value) {
          case Expr.Binary e -> List.of(e.left(), e.right());
          case Expr.Compare e -> List.of(e.left(), e.right());
          case Expr.Unary e -> List.of(e.operand());
          case Expr.Convert e -> List.of(e.operand());
          case Expr.Reinterpret e -> List.of(e.operand());
          case Expr.Splat e -> List.of(e.operand());
          case Expr.Swizzle e -> List.of(e.vector());
          case Expr.VectorLiteral e -> e.parts();
          default -> List.of();
        };
    for (Expr operand : operands) {
      countValues.accept(span, 1);
      countOperands(operand, span);
    }
  }

  /** The value of an expression, or null if it is not constant. */
  public @Nullable Expr resolve(Expr value) {
    if (value instanceof Expr.IntConstant
        || value instanceof Expr.FloatConstant
        || value instanceof Expr.Zero) {
      return value;
    }
    Span span = value.span();
    return switch (value) {
      case Expr.Load load -> load(load.place());
      case Expr.AddressOf _, Expr.PointerAdd _ -> address(value);
      case Expr.Convert e -> with(e.operand(), operand -> convert(operand, e.type(), span));
      case Expr.Reinterpret e -> with(e.operand(), operand -> reinterpret(operand, e));
      case Expr.Splat e -> with(e.operand(), operand -> new Expr.Splat(operand, e.type(), span));
      case Expr.Swizzle e ->
          with(e.vector(), vector -> pick(vector, e.components(), e.type(), span));
      case Expr.Unary e ->
          with(e.operand(), operand -> Folding.unary(e.operator(), operand, span, true));
      case Expr.Binary e ->
          with(
              e.left(),
              a -> with(e.right(), b -> completed(Folding.binary(e.operator(), a, b, span, true))));
      case Expr.Compare e ->
          with(
              e.left(),
              a -> with(e.right(), b -> Folding.compare(e.operator(), a, b, e.type(), span)));
      case Expr.Logical e -> with(e.left(), a -> logical(e, a));
      case Expr.Conditional e ->
          resolve(e.condition()) instanceof Expr.IntConstant test
              ? resolve(test.value() != 0 ? e.whenTrue() : e.whenFalse())
              : null;
      case Expr.VectorLiteral e -> literal(e);
      case Expr.PointerDifference e -> distance(e);
      default -> null;
    };
  }

  private @Nullable Expr with(Expr operand, Function<Expr, @Nullable Expr> rest) {
    Expr resolved = resolve(operand);
    return resolved == null ? null : rest.apply(resolved);
  }

  /** An integer division by zero is all that forced folding leaves of a scalar operator. */
  private static @Nullable Expr completed(Expr folded) {
    return folded instanceof Expr.Binary binary
            && binary.right() instanceof Expr.IntConstant divisor
            && divisor.value() == 0
        ? null
        : folded;
  }

  private @Nullable Expr logical(Expr.Logical logical, Expr left) {
    Expr right = Objects.requireNonNullElse(resolve(logical.right()), logical.right());
    Expr folded = Folding.logical(logical.isAnd(), left, right, logical.type(), logical.span());
    return folded instanceof Expr.IntConstant ? folded : null;
  }

  private @Nullable Expr convert(Expr operand, Type to, Span span) {
    Location at = operand.type() instanceof PointerType ? pointee(operand) : null;
    if (to instanceof ScalarType type && at != null && at.variable == null) {
      return new Expr.IntConstant(type.wrap(at.offset), type, span);
    }
    return to == VoidType.VOID ? null : Folding.cast(operand, to, span, true);
  }

  private @Nullable Expr distance(Expr.PointerDifference difference) {
    Location left = pointee(difference.left());
    Location right = pointee(difference.right());
    return left == null || right == null || left.variable != right.variable
        ? null
        : new Expr.IntConstant(
            (left.offset - right.offset) / difference.stride(), ScalarType.LONG, difference.span());
  }

  private static Expr reinterpret(Expr operand, Expr.Reinterpret original) {
    return original.type() instanceof ScalarType type
            && type.isInteger()
            && operand instanceof Expr.IntConstant
        ? Folding.cast(operand, type, original.span(), true)
        : new Expr.Reinterpret(operand, original.type(), original.span());
  }

  private @Nullable Expr literal(Expr.VectorLiteral literal) {
    List<Expr> parts = new ArrayList<>();
    for (Expr part : literal.parts()) {
      Expr resolved = resolve(part);
      if (resolved == null) {
        return null;
      }
      parts.add(resolved);
    }
    return new Expr.VectorLiteral(parts, literal.type(), literal.span());
  }

  private static Expr pick(Expr vector, List<Integer> components, Type type, Span span) {
    if (components.size() == 1
        && vector instanceof Expr.VectorLiteral literal
        && literal.parts().size() == literal.type().components()) {
      return literal.parts().get(components.getFirst());
    }
    return new Expr.Swizzle(vector, components, type, span);
  }

  private @Nullable Expr address(Expr pointer) {
    Location at = pointee(pointer);
    if (at == null || (at.variable != null && at.variable.storage() != Variable.Storage.PROGRAM)) {
      return null;
    }
    Span span = pointer.span();
    Expr offset = new Expr.IntConstant(at.offset, ScalarType.LONG, span);
    if (at.variable == null) {
      return new Expr.Convert(offset, pointer.type(), span);
    }
    Place place = new Place.Named(at.variable, span);
    PointerType bytes = LvalueRules.pointer(place, ScalarType.CHAR);
    Expr start =
        new Expr.Convert(
            new Expr.AddressOf(place, LvalueRules.pointer(place, place.type()), span), bytes, span);
    return new Expr.Convert(new Expr.PointerAdd(start, offset, bytes, span), pointer.type(), span);
  }

  private @Nullable Expr load(Place place) {
    if (place instanceof Place.Components components) {
      Expr vector = load(components.vector());
      return vector == null
          ? null
          : pick(vector, components.components(), components.type(), components.span());
    }
    if (place instanceof Place.Temporary temporary && !Types.isAggregate(place.type())) {
      return resolve(temporary.initializer().elements().getFirst().value());
    }
    Location at = locate(place);
    if (at == null || at.variable == null) {
      return null;
    }
    Initializer contents = valueOf(at.variable);
    Expr value =
        contents == null
            ? null
            : byOffset.computeIfAbsent(at.variable, _ -> index(contents)).get(at.offset);
    return value != null && value.type().equals(place.type()) ? value : null;
  }

  private static Map<Long, Expr> index(Initializer contents) {
    Map<Long, Expr> values = new HashMap<>();
    for (Initializer.Element element : contents.elements()) {
      values.put(element.offset(), element.value());
    }
    return values;
  }

  private @Nullable Initializer valueOf(Variable variable) {
    if (variable.storage() != Variable.Storage.PROGRAM) {
      return automatic.get(variable);
    }
    return variable.space() == AddressSpace.CONSTANT || variable.declared().isConst()
        ? variable.initializer().orElse(null)
        : null;
  }

  private @Nullable Location locate(Place place) {
    return switch (place) {
      case Place.Named named -> new Location(named.variable(), 0);
      case Place.Member member -> moved(locate(member.base()), member.field().offset());
      case Place.Dereference dereference -> pointee(dereference.pointer());
      case Place.Components _, Place.Temporary _ -> null;
    };
  }

  private @Nullable Location pointee(Expr pointer) {
    return switch (pointer) {
      case Expr.Zero _ -> new Location(null, 0);
      case Expr.IntConstant address -> new Location(null, address.value());
      case Expr.AddressOf address -> locate(address.place());
      case Expr.Convert convert when convert.type() instanceof PointerType ->
          pointee(convert.operand());
      case Expr.PointerAdd add ->
          resolve(add.index()) instanceof Expr.IntConstant index
              ? moved(pointee(add.pointer()), index.value() * add.type().stride())
              : null;
      case Expr.Load load -> {
        Expr value = load(load.place());
        yield value == null ? null : pointee(value);
      }
      default -> null;
    };
  }

  private static @Nullable Location moved(@Nullable Location from, long bytes) {
    return from == null ? null : new Location(from.variable, from.offset + bytes);
  }

  private @Nullable Initializer resolve(Initializer initializer) {
    List<Initializer.Element> elements = new ArrayList<>(initializer.elements().size());
    for (Initializer.Element element : initializer.elements()) {
      if (!addResolved(element, elements)) {
        return null;
      }
    }
    return new Initializer(elements);
  }

  /** A struct that is copied from a constant one is replaced by that one's elements. */
  private boolean addResolved(Initializer.Element element, List<Initializer.Element> out) {
    if (!Types.isAggregate(element.value().type())) {
      Expr value = resolve(element.value());
      return value != null
          && out.add(
              value == element.value()
                  ? element
                  : new Initializer.Element(element.offset(), value));
    }
    Place place = element.value() instanceof Expr.Load load ? load.place() : null;
    Initializer inner =
        place instanceof Place.Temporary temporary
            ? resolve(temporary.initializer())
            : place instanceof Place.Named named ? valueOf(named.variable()) : null;
    if (inner == null) {
      return false;
    }
    countValues.accept(element.value().span(), inner.elements().size());
    for (Initializer.Element part : inner.elements()) {
      out.add(new Initializer.Element(element.offset() + part.offset(), part.value()));
    }
    return true;
  }
}
