package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.Limits;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.DeclaratorContext;
import cldb.frontend.syntax.OpenClParser.DimensionContext;
import cldb.frontend.syntax.OpenClParser.PointerContext;
import cldb.frontend.syntax.OpenClParser.TypeNameContext;
import cldb.frontend.syntax.ParserBase;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import org.jspecify.annotations.Nullable;

/** Applies a declarator's stars and brackets to a base type. */
final class Declarators {

  private final SourceChecker source;

  Declarators(SourceChecker source) {
    this.source = source;
  }

  /** The type that a cast or {@code sizeof} names. */
  Qualified typeName(TypeNameContext syntax) {
    if (ParserBase.nameOf(syntax.target) != null) {
      throw Errors.syntax("expected a type with no name after it", Lexeme.span(syntax.target));
    }
    return object(source.specifiers.read(syntax.specs, false).type(), syntax.target);
  }

  /** The type of something that is not a function. */
  Qualified object(Qualified base, @Nullable DeclaratorContext syntax) {
    if (syntax == null) {
      return base;
    }
    Qualified type = derive(base, syntax);
    if (ParserBase.parametersOf(syntax) != null) {
      throw noFunctionPointers(Lexeme.span(syntax));
    }
    return type;
  }

  /** The declared type; for a function, the type of its result. */
  Qualified derive(Qualified base, DeclaratorContext syntax) {
    Qualified type = base;
    for (PointerContext pointer : syntax.pointers) {
      Span span = Lexeme.span(pointer.start);
      if (pointer.start.getText().equals("^")) {
        throw Errors.unsupported("blocks are not supported", span);
      }
      if (type.type() instanceof ImageType || type.type() == OpaqueType.SAMPLER) {
        throw Errors.type("there can be no pointer to '" + type.name() + "'", span);
      }
      limitDepth(type.type(), span);
      type = type.pointer(source.impliedSpace());
      type =
          pointer.modifiers.isEmpty()
              ? type
              : new Modifiers(source).add(pointer.modifiers).qualify(type);
    }
    for (int i = syntax.dimensions.size() - 1; i >= 0; i--) {
      type = arrayOf(type, syntax.dimensions.get(i));
    }
    if (syntax.inner == null) {
      return type;
    }
    Qualified inner = derive(type, syntax.inner);
    if (syntax.parameters != null && inner != type) {
      throw noFunctionPointers(Lexeme.span(syntax));
    }
    return inner;
  }

  static Rejection noFunctionPointers(Span span) {
    return Errors.unsupported("OpenCL C has no function pointers", span);
  }

  /** An array type, if it is not too large. */
  static ArrayType array(Type element, long length, Span span) {
    if (length > Limits.OBJECT_BYTES / Math.max(1, element.size())) {
      throw Rejection.overLimit("the size of this array in bytes", Limits.OBJECT_BYTES, span);
    }
    return new ArrayType(element, length);
  }

  private Qualified arrayOf(Qualified element, DimensionContext dimension) {
    Span span = Lexeme.span(dimension);
    if (!element.type().isComplete()
        || element.type() instanceof ImageType
        || element.type() == OpaqueType.SAMPLER) {
      throw Errors.type("there can be no array of '" + element.type() + "'", span);
    }
    limitDepth(element.type(), span);
    long length = ArrayType.UNKNOWN_LENGTH;
    if (dimension.length != null) {
      Expr.IntConstant size =
          source.constants.integer(
              source.expressions.check(dimension.length), "the length of an array");
      if (size.value() < 0 && size.type().isSigned()) {
        throw Errors.type("the length of an array cannot be " + size.value(), span);
      }
      length = size.value() < 0 ? Long.MAX_VALUE : size.value();
    }
    return withLength(element, array(element.type(), length, span));
  }

  /** Gives a declaration an array type, and puts the new dimension before those of the elements. */
  static Qualified withLength(Qualified element, ArrayType array) {
    String name = element.name();
    int at = name.endsWith("]") ? name.indexOf('[') : name.length();
    StringBuilder spelling = new StringBuilder(name).insert(at, "[]");
    return element.with(
        array,
        (array.isComplete() ? spelling.insert(at + 1, array.length()) : spelling).toString());
  }

  /** The type of an array's elements. */
  static Qualified elementOf(Qualified array, ArrayType type) {
    String name = array.name();
    int open = name.indexOf('[');
    return array.with(
        type.element(),
        open < 0
            ? type.element().toString()
            : name.substring(0, open).concat(name.substring(name.indexOf(']') + 1)));
  }

  private static void limitDepth(Type type, Span span) {
    int depth = 0;
    for (Type at = type; at != null; depth++) {
      at =
          at instanceof PointerType pointer
              ? pointer.pointee()
              : at instanceof ArrayType array ? array.element() : null;
    }
    if (depth > Limits.DERIVATIONS) {
      throw Rejection.overLimit(
          "the number of stars and dimensions in this type", Limits.DERIVATIONS, span);
    }
  }
}
