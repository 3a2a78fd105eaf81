package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Folding;
import cldb.frontend.rules.LvalueRules;
import cldb.frontend.rules.Types;
import cldb.frontend.rules.Vectors;
import cldb.frontend.source.Plural;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Predeclared;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.ArgumentContext;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.Place;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.DeclaredType;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What looks like a call but is not one: {@code as_T}, and clang's forms that take types. */
record Intrinsics(SourceChecker source, String name, List<ArgumentContext> arguments, Span span) {

  /** Null if the name is not one of these. */
  @Nullable Expr check() {
    if (name.startsWith("as_")) {
      Type type = typeNamed(name.substring("as_".length()));
      return type == null ? null : reinterpret(value(0, 1), type);
    }
    return switch (name) {
      case "__builtin_inff", "__builtin_huge_valf" ->
          real(Double.POSITIVE_INFINITY, ScalarType.FLOAT);
      case "__builtin_inf", "__builtin_huge_val" ->
          real(Double.POSITIVE_INFINITY, ScalarType.DOUBLE);
      case "__builtin_nanf" -> real(Double.NaN, ScalarType.FLOAT);
      case "__builtin_nan" -> real(Double.NaN, ScalarType.DOUBLE);
      case "__builtin_astype" -> reinterpret(value(0, 2), type(1, 2));
      case "__builtin_convertvector" ->
          source.calls.builtin("convert_" + type(1, 2), List.of(value(0, 2)), span);
      case "__builtin_types_compatible_p" -> truth(type(0, 2).equals(type(1, 2)));
      case "__builtin_constant_p" ->
          truth(
              source.constants.resolve(source.expressions.unevaluated(() -> value(0, 1))) != null);
      case "__builtin_choose_expr" ->
          value(source.constants.integer(value(0, 3), "the condition").value() != 0 ? 1 : 2, 3);
      case "__builtin_shufflevector" -> shuffle();
      case "__builtin_offsetof" -> offsetOf(type(0, 2), argument(1, 2));
      case "__builtin_nontemporal_load" -> source.accesses.dereference(value(0, 1), span);
      case "__builtin_nontemporal_store" -> {
        Expr value = value(0, 2);
        yield source.assignments.assign(
            "=", source.accesses.dereference(value(1, 2), span), value, span);
      }
      case "__sync_fetch_and_add",
          "__sync_fetch_and_sub",
          "__sync_fetch_and_and",
          "__sync_fetch_and_or",
          "__sync_fetch_and_xor" ->
          atomic(name.substring("__sync_fetch_and_".length()), 2);
      case "__sync_lock_test_and_set" -> atomic("xchg", 2);
      case "__sync_val_compare_and_swap" -> atomic("cmpxchg", 3);
      case "enqueue_kernel", "get_default_queue" ->
          throw Errors.unsupported("enqueuing from the device is not supported", span);
      default -> null;
    };
  }

  private static @Nullable Type typeNamed(String text) {
    if (Predeclared.NAMES.get(text) instanceof Symbol.TypeName(Qualified named)) {
      return Types.isArithmetic(named.type()) ? named.type() : null;
    }
    for (ScalarType scalar : ScalarType.values()) {
      if (scalar != ScalarType.BOOL && scalar.toString().equals(text)) {
        return scalar;
      }
    }
    return null;
  }

  private Expr reinterpret(Expr operand, Type type) {
    Expr value = source.accesses.decay(operand);
    Type from = value.type();
    if (from instanceof PointerType || from instanceof EnumType) {
      value =
          Folding.convert(
              value, from instanceof PointerType ? ScalarType.ULONG : from.representation());
    }
    if (!Types.isArithmetic(value.type())
        || !Types.isArithmetic(type)
        || type instanceof EnumType
        || from == ScalarType.BOOL) {
      throw Errors.type("cannot reinterpret '" + from + "' as '" + type + "'", span);
    }
    if (from.size() != type.size()) {
      String sizes = "they have " + from.size() + " and " + Plural.of(type.size(), "byte");
      throw Errors.type("cannot reinterpret '" + from + "' as '" + type + "': " + sizes, span);
    }
    return new Expr.Reinterpret(value, type, span);
  }

  /** One of GCC's atomic operations, as the {@code atom_} function that does the same. */
  private Expr atomic(String operation, int count) {
    List<Expr> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      values.add(source.accesses.decay(value(i, count)));
    }
    return source.calls.builtin("atom_" + operation, values, span);
  }

  /** Picks constant components from two vectors that are laid end to end. */
  private Expr shuffle() {
    int count = Math.max(arguments.size(), 4);
    Expr first = value(0, count);
    Expr second = value(1, count);
    if (!(first.type() instanceof VectorType type)
        || !type.equals(second.type())
        || !VectorType.WIDTHS.contains(count - 2)) {
      throw Errors.type(
          "'" + name + "' takes two vectors of one type, and 2, 3, 4, 8 or 16 components", span);
    }
    List<Place> saved =
        Stream.of(first, second)
            .map(
                vector ->
                    source.variables.temporary(DeclaredType.of(type), Initializer.of(vector), span))
            .toList();
    List<Expr> components = new ArrayList<>();
    for (int i = 2; i < count; i++) {
      // Component -1 means that any value will do.
      long component =
          Math.max(0, source.constants.integer(value(i, count), "a component").value());
      if (component >= 2L * type.components()) {
        throw Errors.type("two '" + type + "' have no component " + component, span);
      }
      Expr vector =
          new Expr.Load(LvalueRules.again(saved.get((int) component / type.components())));
      components.add(
          Vectors.select(vector, type, List.of((int) component % type.components()), span));
    }
    VectorType result = new VectorType(type.element(), components.size());
    Expr both =
        new Expr.Comma(new Expr.Load(saved.getFirst()), new Expr.Load(saved.getLast()), type, span);
    return new Expr.Comma(both, new Expr.VectorLiteral(components, result, span), result, span);
  }

  private Expr offsetOf(Type struct, ArgumentContext member) {
    if (member.value == null || !member.value.rest.isEmpty() || !((Lexeme) member.start).isName()) {
      throw Errors.syntax("expected the name of a member", Lexeme.span(member));
    }
    Token first = member.start;
    Expr origin = new Expr.Zero(new PointerType(struct, AddressSpace.PRIVATE), span);
    Expr place =
        source.expressions.suffixes(
            source.accesses.arrow(origin, first, span), member.value.first, 0);
    return source.constants.integer(
        source.conversions.cast(source.accesses.addressOf(place, span), ScalarType.ULONG, span),
        "the offset");
  }

  private Expr real(double value, ScalarType type) {
    return new Expr.FloatConstant(value, type, span);
  }

  private Expr truth(boolean value) {
    return new Expr.IntConstant(value ? 1 : 0, ScalarType.INT, span);
  }

  private Expr value(int index, int count) {
    return source.expressions.check(argument(index, count));
  }

  private Type type(int index, int count) {
    return source.expressions.typeOf(argument(index, count)).type();
  }

  private ArgumentContext argument(int index, int count) {
    if (arguments.size() != count) {
      throw Errors.type(
          "'" + name + "' takes " + Plural.of(count, "argument") + ", not " + arguments.size(),
          span);
    }
    return arguments.get(index);
  }
}
