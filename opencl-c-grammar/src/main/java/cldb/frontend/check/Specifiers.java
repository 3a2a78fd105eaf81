package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.BaseTypeContext;
import cldb.frontend.syntax.OpenClParser.ModifierContext;
import cldb.frontend.syntax.OpenClParser.SpecifiersContext;
import cldb.frontend.syntax.OpenClParser.TypeWordContext;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.List;

/** Reads the part of a declaration that comes before its declarators. */
final class Specifiers {
  /** The base type, and what was said around it. */
  record Result(Qualified type, Modifiers modifiers) {}

  private static final String INFERRED = "__auto_type";

  private final SourceChecker source;

  Specifiers(SourceChecker source) {
    this.source = source;
  }

  /** {@code standsAlone} is true when no name follows, as in {@code struct S;}. */
  Result read(SpecifiersContext syntax, boolean standsAlone) {
    BaseTypeContext base = syntax.base;
    Span span = Lexeme.span(syntax.start);
    if (base == null && syntax.stop.getText().equals("auto")) {
      throw Errors.declaration("'auto' infers no type in OpenCL C; name the type", span);
    }
    Modifiers modifiers = new Modifiers(source).add(syntax.modifiers);
    if (base == null) {
      return qualified(implicitType(syntax, standsAlone), modifiers, span);
    }
    int own = countAttributesOfType(base);
    Qualified type = baseType(base, base.modifiers.subList(0, own), standsAlone);
    return qualified(type, modifiers.add(base.modifiers.subList(own, base.modifiers.size())), span);
  }

  /** Whether the type is {@code __auto_type}, which is that of the variable's first value. */
  static boolean infers(SpecifiersContext syntax) {
    return syntax.base != null
        && syntax.base.words.size() == 1
        && syntax.base.start.getText().equals(INFERRED);
  }

  Result inferred(SpecifiersContext syntax, Expr value) {
    Modifiers modifiers = new Modifiers(source).add(syntax.modifiers).add(syntax.base.modifiers);
    return qualified(Qualified.of(value.type()), modifiers, Lexeme.span(syntax.start));
  }

  /** Applies {@code ext_vector_type}. */
  static Qualified vectorized(Qualified type, Modifiers modifiers, Span span) {
    if (modifiers.vectorLanes == 0 || type.type() instanceof VectorType) {
      return type;
    }
    if (!(type.type() instanceof ScalarType element)
        || element == ScalarType.BOOL
        || !VectorType.WIDTHS.contains(modifiers.vectorLanes)) {
      throw Errors.type("a vector has 2, 3, 4, 8 or 16 numbers", span);
    }
    VectorType vector = new VectorType(element, modifiers.vectorLanes);
    return type.with(vector, vector.toString());
  }

  private Qualified implicitType(SpecifiersContext syntax, boolean standsAlone) {
    Span span = Lexeme.span(syntax.start);
    if (!standsAlone) {
      source.warn("implicit-int", "the type is missing, and is taken to be 'int'", span);
    }
    return Qualified.of(ScalarType.INT);
  }

  /** Attributes straight after a closing brace belong to the type that it closes. */
  private static int countAttributesOfType(BaseTypeContext base) {
    boolean closesBody =
        (base.struct != null && base.struct.body != null)
            || (base.enumeration != null && base.enumeration.body != null);
    int count = 0;
    while (closesBody
        && count < base.modifiers.size()
        && base.modifiers.get(count).attributes != null) {
      count++;
    }
    return count;
  }

  private Result qualified(Qualified base, Modifiers modifiers, Span span) {
    Qualified type = base;
    if (type.space() != null && modifiers.space != null && type.space() != modifiers.space) {
      throw Errors.declaration(
          "a type cannot be both " + type.space() + " and " + modifiers.space, span);
    }
    if (modifiers.access != null) {
      if (type.type() instanceof ImageType image) {
        type = type.with(new ImageType(image.kind(), modifiers.access), type.name());
      } else {
        source.warn(
            "ignored", "an access qualifier applies only to an image, and is ignored here", span);
      }
    }
    return new Result(modifiers.qualify(vectorized(type, modifiers, span)), modifiers);
  }

  private Qualified baseType(
      BaseTypeContext base, List<ModifierContext> attributes, boolean standsAlone) {
    if (base.name != null) {
      if (source.symbols.find(base.name.getText(), false)
          instanceof Symbol.TypeName(Qualified named)) {
        source.mentions.name(base.name.getText(), Lexeme.span(base.name), false);
        return named;
      }
      throw source.undeclared("type", base.name.getText(), Lexeme.span(base.name));
    }
    if (base.struct != null) {
      return Qualified.of(source.tags.struct(base.struct, attributes, standsAlone));
    }
    if (base.enumeration != null) {
      Type type = source.tags.enumeration(base.enumeration, attributes);
      source.mentions.tag(base.enumeration.tag, base.enumeration.body != null);
      return Qualified.of(type);
    }
    return base.typeOf != null
        ? source.expressions.typeOf(base.typeOf)
        : Qualified.of(keywordType(base));
  }

  private static Type keywordType(BaseTypeContext base) {
    List<String> words = new ArrayList<>(base.words.size());
    for (TypeWordContext word : base.words) {
      words.add(word.start.getText());
    }
    String written = String.join(" ", words);
    boolean unsigned = words.remove("unsigned");
    boolean hasSign = unsigned || words.remove("signed");
    if (words.contains("short") || words.contains("long")) {
      words.remove("int");
    }
    Type type =
        switch (String.join(" ", words)) {
          case "char" -> ScalarType.integer(1, !unsigned);
          case "short" -> ScalarType.integer(2, !unsigned);
          case "", "int" -> ScalarType.integer(4, !unsigned);
          case "long", "long long" -> ScalarType.integer(8, !unsigned);
          case INFERRED ->
              throw Errors.declaration(
                  "'" + INFERRED + "' needs a variable with an initializer", Lexeme.span(base));
          case "void" -> hasSign ? null : VoidType.VOID;
          case "bool" -> hasSign ? null : ScalarType.BOOL;
          case "half" -> hasSign ? null : ScalarType.HALF;
          case "float" -> hasSign ? null : ScalarType.FLOAT;
          case "double" -> hasSign ? null : ScalarType.DOUBLE;
          default -> null;
        };
    if (type == null) {
      throw Errors.type("'" + written + "' is not a type of OpenCL C", Lexeme.span(base));
    }
    return type;
  }
}
