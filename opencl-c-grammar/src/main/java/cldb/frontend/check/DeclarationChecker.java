package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.AttributeListContext;
import cldb.frontend.syntax.OpenClParser.DeclarationContext;
import cldb.frontend.syntax.OpenClParser.DeclaratorContext;
import cldb.frontend.syntax.OpenClParser.InitDeclaratorContext;
import cldb.frontend.syntax.OpenClParser.InitializerContext;
import cldb.frontend.syntax.OpenClParser.LaterDeclaratorContext;
import cldb.frontend.syntax.OpenClParser.ParameterListContext;
import cldb.frontend.syntax.OpenClParser.StaticAssertionContext;
import cldb.frontend.syntax.ParserBase;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Stmt;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Sorts the declarators of a declaration into typedefs, functions and variables. */
final class DeclarationChecker {
  /**
   * One declarator with all that its declaration says about it.
   *
   * @param value its initializer, where that has been checked already to infer the type
   */
  record Item(
      String name,
      Span span,
      Qualified type,
      Modifiers modifiers,
      InitDeclaratorContext syntax,
      @Nullable Expr value) {}

  private final SourceChecker source;

  DeclarationChecker(SourceChecker source) {
    this.source = source;
  }

  /** Reports its own errors. Gives the statements that start automatic variables. */
  List<Stmt> check(DeclarationContext syntax) {
    List<Stmt> statements = new ArrayList<>(1);
    Specifiers.Result specifiers;
    Expr value = null;
    try {
      if (syntax.assertion != null) {
        assertStatically(syntax.assertion);
        return statements;
      }
      InitializerContext initial = syntax.items.isEmpty() ? null : syntax.items.getFirst().value;
      if (initial != null && initial.value != null && Specifiers.infers(syntax.specs)) {
        value = source.accesses.decay(source.expressions.check(initial.value));
        specifiers = source.specifiers.inferred(syntax.specs, value);
      } else {
        specifiers = source.specifiers.readOfAnything(syntax.specs, syntax.items.isEmpty());
      }
    } catch (Rejection rejection) {
      rejection.reportTo(source.reporter);
      syntax.items.forEach(item -> distrust(item.target));
      return statements;
    }
    for (InitDeclaratorContext item : syntax.items) {
      try {
        declare(
            syntax,
            item(item, specifiers, item == syntax.items.getFirst() ? value : null),
            statements);
      } catch (Rejection rejection) {
        rejection.reportTo(source.reporter);
        distrust(item.target);
      }
    }
    return statements;
  }

  /** Notes that a declarator has failed, so that uses of its name are not reported as well. */
  void distrust(DeclaratorContext declarator) {
    Token name = ParserBase.nameOf(declarator);
    if (name != null) {
      source.unreliableNames.add(name.getText());
    }
  }

  private Item item(
      InitDeclaratorContext syntax, Specifiers.Result specifiers, @Nullable Expr value) {
    DeclaratorContext target = syntax.target;
    Token name = Objects.requireNonNull(ParserBase.nameOf(target));
    Span span = Lexeme.span(name);
    List<AttributeListContext> leading =
        syntax.parent instanceof LaterDeclaratorContext later ? later.attributes : List.of();
    Modifiers modifiers = specifiers.modifiers().plus(leading).plus(target.attributes);
    Qualified base = source.specifiers.vectorized(specifiers.type(), modifiers, span);
    Qualified type = source.declarators.derive(base, target);
    return new Item(name.getText(), span, type, modifiers, syntax, value);
  }

  private void declare(DeclarationContext whole, Item item, List<Stmt> statements) {
    InitDeclaratorContext syntax = item.syntax;
    ParameterListContext parameters = ParserBase.parametersOf(syntax.target);
    boolean isTypedef = item.modifiers.storage == Modifiers.Storage.TYPEDEF;
    List<Variable> named = source.specifiers.parametersOf(whole.specs);
    if (named != null && !isOnlyName(syntax.target)) {
      throw Declarators.noFunctionPointers(item.span);
    }
    if (syntax.value != null && (parameters != null || named != null || isTypedef)) {
      throw Errors.declaration("only a variable can have an initializer", item.span);
    }
    if (parameters != null && !isTypedef) {
      source.functions.declare(item, parameters, whole.body);
    } else if (whole.body != null) {
      throw Errors.syntax(
          "expected ';' or a parameter list before '{'", Lexeme.span(whole.body.start));
    } else if (isTypedef) {
      defineType(item, parameters == null ? named : source.functions.parameters(parameters, false));
    } else if (named != null) {
      source.functions.declare(item, named, null);
    } else {
      Token start = syntax == whole.items.getFirst() ? whole.start : syntax.start;
      Stmt statement = source.variables.declare(item, start);
      if (statement != null) {
        statements.add(statement);
      }
    }
  }

  private static boolean isOnlyName(DeclaratorContext declarator) {
    return declarator.pointers.isEmpty()
        && declarator.dimensions.isEmpty()
        && declarator.parameters == null
        && (declarator.inner == null || isOnlyName(declarator.inner));
  }

  /** Only a function type has {@code parameters}. */
  private void defineType(Item item, @Nullable List<Variable> parameters) {
    Qualified type =
        item.type.with(item.type.type(), item.name).alignedTo(item.modifiers.alignment);
    Symbols.Binding earlier = source.symbols.findHere(item.name, false);
    if (earlier != null
        && earlier.symbol instanceof Symbol.TypeName(Qualified same)
        && same.type().equals(type.type())
        && Objects.equals(
            typesOf(source.specifiers.functionTypes.get(same)), typesOf(parameters))) {
      source.mentions.name(item.name, item.span, true);
      return;
    }
    source.symbols.declare(item.name, new Symbol.TypeName(type), item.span);
    source.mentions.name(item.name, item.span, true);
    if (parameters != null) {
      source.specifiers.functionTypes.put(type, parameters);
    } else if (type.type() instanceof StructType struct) {
      struct.nameAfter(item.name);
    } else if (type.type() instanceof EnumType enumeration) {
      enumeration.nameAfter(item.name);
    }
  }

  private static @Nullable List<Type> typesOf(@Nullable List<Variable> parameters) {
    return parameters == null ? null : parameters.stream().map(Variable::type).toList();
  }

  void assertStatically(StaticAssertionContext syntax) {
    Expr condition = source.expressions.check(syntax.condition);
    if (source.constants.integer(condition, "a static assertion").value() == 0) {
      List<Token> parts = syntax.message == null ? List.of() : syntax.message.parts;
      String message = parts.stream().map(Token::getText).collect(Collectors.joining(" "));
      throw new Rejection(
          "assertion",
          "static assertion failed" + (message.isEmpty() ? "" : ": " + message),
          condition.span());
    }
  }
}
