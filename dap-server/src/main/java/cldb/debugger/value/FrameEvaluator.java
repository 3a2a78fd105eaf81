package cldb.debugger.value;

import cldb.debugger.DebugException;
import cldb.debugger.program.Expression;
import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Components;
import cldb.engine.bytecode.Register;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Evaluates in one frame. An expression that names a place gives that place, not a copy. */
final class FrameEvaluator {
  /** gdb's {@code FIRST@COUNT}. Any other {@code @} begins an operand, as in {@code @(3)}. */
  static final Pattern STRETCH =
      Pattern.compile("([^@]*[\\w\\])])\\s*@\\s*(?!(?:launch|nth)\\b)(\\w[^@'\"]*)");

  private final FrameCursor frame;

  FrameEvaluator(FrameCursor frame) {
    this.frame = frame;
  }

  KernelValue evaluate(String text, boolean mayChange) {
    Matcher stretch = STRETCH.matcher(text);
    if (stretch.matches()) {
      return stretch(text, evaluate(stretch.group(1), false), stretch.group(2));
    }
    Expression expression = compile(text);
    Type type = expression.tree().type();
    if (mayChange && expression.changesState()) {
      frame.access().requireEditable();
      byte[] result = frame.inFrame(at -> at.execute(expression.code()));
      frame.access().edited();
      return new KernelValue(text, "", type, new ValueStorage.Temporary(result), frame);
    }
    expression.requirePure();
    Optional<ValueStorage> named =
        expression.tree() instanceof Expr.Load(Place place) && !expression.hasTemporaries()
            ? find(place, expression)
            : Optional.empty();
    if (named.orElse(null) instanceof ValueStorage.InMemory(long pointer)) {
      Optional<String> reason = PointerText.whyUnreadable(pointer, type.size(), frame);
      if (reason.isPresent()) {
        throw new DebugException("cannot read " + text + ": " + reason.get());
      }
    }
    CompiledExpression code = expression.code();
    ValueStorage storage =
        named.orElseGet(
            () ->
                new ValueStorage.Temporary(
                    frame.inFrame(at -> mayChange ? at.evaluateAloud(code) : at.evaluate(code))));
    return new KernelValue(text, text, type, storage, frame);
  }

  /** So many elements from one on, as an array. */
  private KernelValue stretch(String text, KernelValue first, String countText) {
    if (!(first.storage() instanceof ValueStorage.InMemory(long pointer))
        || first.valueType().size() <= 0) {
      throw new DebugException("what stands before @ must be an element in memory, as in out[0]@8");
    }
    long count = evaluate("(long)(" + countText + ")", false).bits();
    long size = first.valueType().size();
    long room = frame.bytesFrom(pointer).orElse(0L) / size;
    if (count < 1 || count > room) {
      throw new DebugException(
          "the count after @ must be from 1 to %d for %s, not %d"
              .formatted(room, first.name(), count));
    }
    return new KernelValue(
        text, text, new ArrayType(first.valueType(), count), first.storage(), frame);
  }

  /** The bytes that an assignment of this text would store in a variable of this type. */
  byte[] bytesAs(Type type, String edited) {
    String text = ValueText.asExpression(edited, type);
    String converted =
        switch (type.representation()) {
          case ScalarType scalar -> "(" + scalar + ")(" + text + ")";
          case VectorType vector -> "(" + vector + ")(" + text + ")";
          case PointerType _ -> "(ulong)(" + text + ")";
          default -> text;
        };
    KernelValue value = evaluate(converted, false);
    if (converted.equals(text) && !value.valueType().equals(type)) {
      throw new DebugException("cannot assign " + value.type() + " to " + type);
    }
    return value.storage().read(value.valueType(), frame);
  }

  Expression compile(String text) {
    return frame.access().program().expressions().value(text, frame.codePoint());
  }

  private Optional<ValueStorage> find(Place place, Expression expression) {
    return switch (place) {
      case Place.Named named ->
          named.variable().isSynthetic()
              ? Optional.empty()
              : Optional.of(frame.storageOf(named.variable()));
      case Place.Dereference target -> {
        Expr pointer = target.pointer();
        byte[] bytes = frame.inFrame(at -> at.evaluate(expression.codeOf(pointer)));
        yield Optional.of(
            new ValueStorage.InMemory(Components.fromBytes(pointer.type(), bytes)[0]));
      }
      case Place.Member member ->
          find(member.base(), expression)
              .map(base -> base.part(member.field().offset(), member.type()));
      case Place.Components components ->
          find(components.vector(), expression).flatMap(whole -> componentsOf(whole, components));
      case Place.Temporary _ -> Optional.empty();
    };
  }

  private static Optional<ValueStorage> componentsOf(ValueStorage whole, Place.Components place) {
    List<Integer> components = place.components();
    if (Collections.max(components) >= place.vector().type().components()) {
      return Optional.empty();
    }
    if (whole instanceof ValueStorage.InRegisters(List<Register> all)) {
      return Optional.of(new ValueStorage.InRegisters(components.stream().map(all::get).toList()));
    }
    return components.size() == 1
        ? Optional.of(whole.part(components.getFirst() * place.type().size(), place.type()))
        : Optional.empty();
  }
}
