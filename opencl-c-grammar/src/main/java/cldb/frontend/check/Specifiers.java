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
import cldb.frontend.tree.Variable;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the part of a declaration that comes before its declarators. */
final class Specifiers {
  /** The base type, and what was said around it. */
  record Result(Qualified type, Modifiers modifiers) {}

  private static final String INFERRED = "__auto_type";

  private final SourceChecker source;
  private final Set<Type> sizedVectors = Collections.newSetFromMap(new IdentityHashMap<>(0));

  /** The parameters of each typedef that names a function type. Its own type is the result's. */
  final IdentityHashMap<Qualified, List<Variable>> functionTypes = new IdentityHashMap<>(0);

  Specifiers(SourceChecker source) {
    this.source = source;
  }

  /** {@code standsAlone} is true when no name follows, as in {@code struct S;}. */
  Result read(SpecifiersContext syntax, boolean standsAlone) {
    if (parametersOf(syntax) != null) {
      throw Declarators.noFunctionPointers(Lexeme.span(syntax.base));
    }
    return readOfAnything(syntax, standsAlone);
  }

  /** If the specifiers name a function type, its parameters. */
  @Nullable List<Variable> parametersOf(SpecifiersContext syntax) {
    return !functionTypes.isEmpty()
            && syntax.base != null
            && syntax.base.name != null
            && source.symbols.find(syntax.base.name.getText(), false)
                instanceof Symbol.TypeName(Qualified named)
        ? functionTypes.get(named)
        : null;
  }

  /** Like {@link #read}, but for a function type it gives the result. */
  Result readOfAnything(SpecifiersContext syntax, boolean standsAlone) {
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
    source.precisions.checkName(type.type(), Lexeme.span(base.start));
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

  /** Applies {@code ext_vector_type} or {@code vector_size}. */
  Qualified vectorized(Qualified type, Modifiers modifiers, Span span) {
    int bytes = modifiers.vectorBytes;
    if ((modifiers.vectorComponents == 0 && bytes == 0) || type.type() instanceof VectorType) {
      return type;
    }
    if (!(type.type() instanceof ScalarType element) || element == ScalarType.BOOL) {
      throw Errors.type("there can be no vector of '" + type.name() + "'", span);
    }
    int components = bytes == 0 ? modifiers.vectorComponents : (int) (bytes / element.size());
    if (!VectorType.WIDTHS.contains(components)) {
      throw Errors.type("a vector has 2, 3, 4, 8 or 16 numbers", span);
    }
    VectorType vector = new VectorType(element, components);
    if (bytes != 0) {
      if (components * element.size() != bytes) {
        throw Errors.type(bytes + " bytes are no whole number of '" + element + "'", span);
      }
      sizedVectors.add(vector);
    }
    return type.with(vector, vector.toString());
  }

  /** Whether {@code vector_size} made this very type, so that a cast to it keeps the bits. */
  boolean isSizedVector(Type type) {
    return sizedVectors.contains(type);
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
