package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Folding;
import cldb.frontend.rules.Types;
import cldb.frontend.rules.Vectors;
import cldb.frontend.source.Limits;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.DesignatorContext;
import cldb.frontend.syntax.OpenClParser.ExpressionContext;
import cldb.frontend.syntax.OpenClParser.InitializerContext;
import cldb.frontend.syntax.OpenClParser.InitializerListContext;
import cldb.frontend.syntax.OpenClParser.ListItemContext;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.Place;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Flattens one variable's initializer into stores at byte offsets. A stack of cursors follows the
 * sub-object that is next, through designators and through braces that were left out.
 */
final class Initializers {
  /** A position among the elements of an array or the members of a struct. */
  private static final class Cursor {
    final Type type;
    final long start;
    long index;

    Cursor(Type type, long start) {
      this.type = type;
      this.start = start;
    }

    boolean isPastEnd() {
      return type instanceof ArrayType array
          ? array.isComplete() && index >= array.length()
          : index >= ((StructType) type).fields().size();
    }

    void advance() {
      index = type instanceof StructType struct && struct.isUnion() ? Long.MAX_VALUE : index + 1;
    }

    Type current() {
      return type instanceof ArrayType array
          ? array.element()
          : ((StructType) type).fields().get((int) index).type();
    }

    long offset() {
      return start
          + (type instanceof StructType struct
              ? struct.fields().get((int) index).offset()
              : index * current().size());
    }
  }

  private final SourceChecker source;
  private final Type whole;
  private final InitialValues stores = new InitialValues();

  /** The number of elements given to the outermost array. */
  private long length;

  Initializers(SourceChecker source, Type whole) {
    this.source = source;
    this.whole = whole;
  }

  void read(InitializerContext syntax) {
    if (syntax.list != null) {
      read(syntax.list);
      return;
    }
    Expr value = source.expressions.check(syntax.value);
    if (whole instanceof ArrayType && !fills(value, whole)) {
      throw Errors.type("an array is initialized with a list in braces", value.span());
    }
    length = store(value, whole, 0);
  }

  void read(InitializerListContext syntax) {
    length = list(syntax, whole, 0);
  }

  Initializer result() {
    return stores.finish();
  }

  /** An array that was declared with no length, with that of its initializer. */
  Qualified completed(Qualified declared, Span span) {
    ArrayType array = (ArrayType) whole;
    return Declarators.withLength(
        Declarators.elementOf(declared, array), Declarators.array(array.element(), length, span));
  }

  /** Returns how many of the outermost elements were reached. */
  private long list(InitializerListContext syntax, Type type, long offset) {
    if (!Types.isAggregate(type)) {
      stores.add(offset, single(syntax, type));
      return 1;
    }
    Cursor root = new Cursor(type, offset);
    Deque<Cursor> path = new ArrayDeque<>();
    path.push(root);
    long reached = 0;
    for (ListItemContext item : syntax.items) {
      Expr value = item.value.value == null ? null : source.expressions.check(item.value.value);
      if (value != null
          && syntax.items.size() == 1
          && item.designators.isEmpty()
          && type instanceof ArrayType
          && fills(value, type)) {
        return store(value, type, offset);
      }
      long repeats = item.designators.isEmpty() ? 1 : designate(item.designators, path, root);
      for (long i = 0; i < repeats; i++) {
        Cursor target = next(path, value);
        if (target == null) {
          warnOfExcess(type, Lexeme.span(item));
          return reached;
        }
        reached = Math.max(reached, root.index + 1);
        fill(target, item, value);
      }
    }
    return reached;
  }

  /** Gives the sub-object at a cursor a value, or with none the item's list, and moves on. */
  private void fill(Cursor target, ListItemContext item, @Nullable Expr value) {
    Type type = target.current();
    if (!type.isComplete()) {
      throw Errors.type("a member with no length cannot be initialized", Lexeme.span(item));
    }
    if (Types.isAggregate(type)) {
      stores.erase(target.offset(), type.size());
    }
    if (value == null) {
      list(item.value.list, type, target.offset());
    } else {
      store(value, type, target.offset());
    }
    target.advance();
    source.countValues(1, Lexeme.span(item.start));
  }

  private void warnOfExcess(Type type, Span span) {
    source.warn("initializer", "there are more initializers than '" + type + "' holds", span);
  }

  /** The cursor at the sub-object that takes the next value or list; null if none is left. */
  private @Nullable Cursor next(Deque<Cursor> path, @Nullable Expr value) {
    while (true) {
      Cursor top = path.element();
      if (top.isPastEnd()) {
        if (path.size() == 1) {
          return null;
        }
        path.pop();
        path.element().advance();
      } else if (value != null
          && Types.isAggregate(top.current())
          && top.current().size() > 0
          && !fills(value, top.current())) {
        path.push(new Cursor(top.current(), top.offset()));
      } else {
        return top;
      }
    }
  }

  /** Moves the cursors, and returns how many elements a final {@code [a ... b]} covers. */
  private long designate(List<DesignatorContext> designators, Deque<Cursor> path, Cursor root) {
    path.clear();
    long repeats = 1;
    for (DesignatorContext designator : designators) {
      Cursor cursor =
          path.isEmpty() ? root : new Cursor(path.element().current(), path.element().offset());
      Span span = Lexeme.span(designator);
      if (repeats > 1) {
        throw Errors.unsupported("a range can only be the last designator", span);
      }
      if (designator.field != null && cursor.type instanceof StructType struct) {
        for (Members.Step step : source.members.pathTo(struct, designator.field)) {
          cursor.index = step.index();
          path.push(cursor);
          cursor = new Cursor(step.field().type(), cursor.offset());
        }
      } else if (designator.field == null && cursor.type instanceof ArrayType array) {
        cursor.index = index(designator.index, array);
        repeats = designator.last == null ? 1 : index(designator.last, array) - cursor.index + 1;
        if (repeats < 1) {
          throw Errors.type("this range is empty", span);
        }
        path.push(cursor);
      } else {
        throw Errors.type("this designator does not apply to '" + cursor.type + "'", span);
      }
    }
    return repeats;
  }

  private long index(ExpressionContext syntax, ArrayType array) {
    long index = source.constants.integer(source.expressions.check(syntax), "a designator").value();
    if (index < 0 || index >= (array.isComplete() ? array.length() : Limits.OBJECT_BYTES)) {
      throw Errors.type("'" + array + "' has no element " + index, Lexeme.span(syntax));
    }
    return index;
  }

  /** The value of a scalar or vector that is given in braces. */
  private Expr single(InitializerListContext syntax, Type type) {
    Span span = Lexeme.span(syntax);
    List<Expr> values = new ArrayList<>();
    int components = 0;
    for (ListItemContext item : syntax.items) {
      if (!item.designators.isEmpty()) {
        throw Errors.type("this designator does not apply to '" + type + "'", Lexeme.span(item));
      }
      values.add(
          item.value.value != null
              ? source.expressions.check(item.value.value)
              : single(item.value.list, syntax.items.size() == 1 ? type : type.componentType()));
      components += values.getLast().type().components();
    }
    if (type instanceof VectorType vector) {
      for (; components < vector.components(); components++) {
        values.add(new Expr.IntConstant(0, ScalarType.INT, span));
      }
      return Vectors.literal(values, vector, span);
    }
    if (values.size() > 1) {
      warnOfExcess(type, values.get(1).span());
    }
    return source.conversions.implicit(
        values.isEmpty() ? new Expr.IntConstant(0, ScalarType.INT, span) : values.getFirst(), type);
  }

  /** Whether one expression initializes a whole struct, or as a string a whole array. */
  private boolean fills(Expr value, Type type) {
    if (type instanceof ArrayType array) {
      return stringOf(value) != null
          && value.type() instanceof ArrayType string
          && (array.element() == string.element()
              || (array.element() == ScalarType.UCHAR && string.element() == ScalarType.CHAR));
    }
    return source.linker.same(value.type(), type);
  }

  /** Returns the length of a string, with its final zero. */
  private long store(Expr value, Type type, long offset) {
    Initializer string = stringOf(value);
    if (string == null || !(type instanceof ArrayType array) || !fills(value, type)) {
      stores.add(offset, source.conversions.implicit(value, type));
      return 1;
    }
    source.countValues(string.elements().size(), value.span());
    for (Initializer.Element character : string.elements()) {
      if (array.isComplete() && character.offset() >= array.size()) {
        source.warn("initializer", "the string is longer than '" + array + "'", value.span());
        break;
      }
      stores.add(offset + character.offset(), Folding.convert(character.value(), array.element()));
    }
    return ((ArrayType) value.type()).length();
  }

  private static @Nullable Initializer stringOf(Expr value) {
    return value instanceof Expr.Load load
            && load.place() instanceof Place.Named named
            && named.variable().isSynthetic()
        ? named.variable().initializer().orElse(null)
        : null;
  }
}
