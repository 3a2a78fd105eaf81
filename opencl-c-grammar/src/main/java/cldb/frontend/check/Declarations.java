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
import cldb.frontend.types.EnumType;
import cldb.frontend.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;

/** Sorts the declarators of a declaration into typedefs, functions and variables. */
final class Declarations {
  /** One declarator with all that its declaration says about it. */
  record Item(
      String name, Span span, Qualified type, Modifiers modifiers, InitDeclaratorContext syntax) {}

  private final SourceChecker source;

  Declarations(SourceChecker source) {
    this.source = source;
  }

  /** Reports its own errors. Gives the statements that start automatic variables. */
  List<Stmt> check(DeclarationContext syntax) {
    List<Stmt> statements = new ArrayList<>(1);
    Specifiers.Result specifiers;
    try {
      if (syntax.assertion != null) {
        assertStatically(syntax.assertion);
        return statements;
      }
      InitializerContext initial = syntax.items.isEmpty() ? null : syntax.items.getFirst().value;
      specifiers =
          source.specifiers.read(
              syntax.specs, syntax.items.isEmpty(), initial == null ? null : initial.value);
    } catch (Rejection rejection) {
      rejection.reportTo(source.reporter);
      syntax.items.forEach(item -> distrust(item.target));
      return statements;
    }
    for (InitDeclaratorContext item : syntax.items) {
      try {
        declare(syntax, item, specifiers, statements);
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

  private void declare(
      DeclarationContext whole,
      InitDeclaratorContext syntax,
      Specifiers.Result specifiers,
      List<Stmt> statements) {
    DeclaratorContext target = syntax.target;
    Token name = ParserBase.nameOf(target);
    if (name == null) {
      throw Errors.syntax("expected a name to declare", Lexeme.span(syntax));
    }
    Span span = Lexeme.span(name);
    List<AttributeListContext> leading =
        syntax.parent instanceof LaterDeclaratorContext later ? later.attributes : List.of();
    Modifiers modifiers = specifiers.modifiers().plus(leading).plus(target.attributes);
    Qualified base = Specifiers.vectorized(specifiers.type(), modifiers, span);
    ParameterListContext parameters =
        modifiers.storage.equals("typedef") ? null : ParserBase.parametersOf(target);
    Qualified type =
        parameters == null
            ? source.declarators.object(base, target)
            : source.declarators.derive(base, target);
    Item item = new Item(name.getText(), span, type, modifiers, syntax);
    if (syntax.value != null && (parameters != null || modifiers.storage.equals("typedef"))) {
      throw Errors.declaration("only a variable can have an initializer", span);
    }
    if (parameters != null) {
      source.functions.declare(item, parameters, whole.body);
    } else if (whole.body != null) {
      throw Errors.syntax(
          "expected ';' or a parameter list before '{'", Lexeme.span(whole.body.start));
    } else if (modifiers.storage.equals("typedef")) {
      defineType(item);
    } else {
      Token start = syntax == whole.items.getFirst() ? whole.start : syntax.start;
      Stmt statement = source.variables.declare(item, start);
      if (statement != null) {
        statements.add(statement);
      }
    }
  }

  private void defineType(Item item) {
    Qualified type =
        item.type.with(item.type.type(), item.name).alignedTo(item.modifiers.alignment);
    Symbols.Binding earlier = source.symbols.findHere(item.name, false);
    if (earlier != null
        && earlier.symbol instanceof Symbol.TypeName(Qualified same)
        && same.type().equals(type.type())) {
      return;
    }
    source.symbols.declare(item.name, new Symbol.TypeName(type), item.span);
    if (type.type() instanceof StructType struct) {
      struct.nameAfter(item.name);
    } else if (type.type() instanceof EnumType enumeration) {
      enumeration.nameAfter(item.name);
    }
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
