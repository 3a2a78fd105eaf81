package cldb.frontend.check;

import cldb.frontend.preprocess.NumberLiterals;
import cldb.frontend.preprocess.TextLiterals;
import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Folding;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser;
import cldb.frontend.syntax.OpenClParser.AssociationContext;
import cldb.frontend.syntax.OpenClParser.BlockContext;
import cldb.frontend.syntax.OpenClParser.InitializerListContext;
import cldb.frontend.syntax.OpenClParser.OperandContext;
import cldb.frontend.syntax.OpenClParser.StringListContext;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.tree.Stmt;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/** Names, literals and the other expressions that have no operator. */
final class Primaries {
  private static final int DIMENSIONS = 3;

  private final SourceChecker source;

  Primaries(SourceChecker source) {
    this.source = source;
  }

  /** {@code sizeof}, {@code _Alignof} or {@code vec_step} of a type. */
  static Expr query(String operator, Qualified operand, Span span) {
    Type type = operand.type();
    if (!type.isComplete()) {
      throw Errors.type(
          "'" + operator + "' cannot be applied to the incomplete type '" + type + "'", span);
    }
    if (!operator.equals("vec_step")) {
      return new Expr.IntConstant(
          operator.equals("sizeof") ? type.size() : operand.boundary(), ScalarType.ULONG, span);
    }
    if (!(type.componentType() instanceof ScalarType component)) {
      throw Errors.type("'vec_step' needs a scalar or a vector, not '" + type + "'", span);
    }
    return new Expr.IntConstant(type.size() / component.size(), ScalarType.INT, span);
  }

  /** An identifier, a number or a character. */
  Expr token(Token token) {
    String text = token.getText();
    Span span = Lexeme.span(token);
    if (((Lexeme) token).isName()) {
      return name(text, span);
    }
    if (token.getType() == OpenClParser.CHARACTER) {

      return new Expr.IntConstant(TextLiterals.character(text, span), ScalarType.INT, span);
    }
    if (!NumberLiterals.isFloating(text)) {
      NumberLiterals.Whole whole = NumberLiterals.integer(text, span);
      return new Expr.IntConstant(whole.value(), whole.type(), span);
    }
    ScalarType plain = source.precisions.ofPlainLiteral();
    NumberLiterals.Real real = NumberLiterals.floating(text, plain, span);
    return new Expr.FloatConstant(Folding.round(real.value(), real.type()), real.type(), span);
  }

  Expr string(StringListContext syntax) {
    boolean isWide = false;
    for (Token part : syntax.parts) {
      isWide |= TextLiterals.isWide(part.getText());
    }
    IntStream.Builder characters = IntStream.builder();
    StringJoiner spelling = new StringJoiner(" ");
    for (Token part : syntax.parts) {

      int[] own =
          isWide
              ? TextLiterals.wideCharacters(part.getText(), Lexeme.span(part))
              : widened(TextLiterals.bytes(part.getText(), Lexeme.span(part)));
      for (int character : own) {
        characters.add(character);
      }
      source.countValues(part.getText().length(), Lexeme.span(part));
      spelling.add(part.getText());
    }
    return new Expr.Load(
        source.variables.string(
            characters.build().toArray(),
            isWide ? ScalarType.INT : ScalarType.CHAR,
            spelling.toString(),
            Lexeme.span(syntax)));
  }

  private static int[] widened(byte[] bytes) {
    int[] characters = new int[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      characters[i] = bytes[i];
    }
    return characters;
  }

  Expr compoundLiteral(Qualified type, InitializerListContext list, Span span) {
    if (!type.type().isComplete() && !(type.type() instanceof ArrayType)) {
      throw Errors.type(
          "a compound literal cannot have the incomplete type '" + type.type() + "'", span);
    }
    Initializers initializers = new Initializers(source, type.type());
    initializers.read(list);
    Qualified complete = type.type().isComplete() ? type : initializers.completed(type, span);
    return new Expr.Load(
        source.variables.temporary(complete.declared(), initializers.result(), span));
  }

  /** {@code ({ ... })}. */
  Expr statements(BlockContext syntax) {
    Stmt.Block block = source.statements.block(syntax);
    List<Stmt> statements = block.statements();
    if (!statements.isEmpty() && statements.getLast() instanceof Stmt.Evaluate last) {
      return new Expr.Statements(
          statements.subList(0, statements.size() - 1),
          last.expression(),
          last.expression().type(),
          block.span());
    }
    if (source.reporter.hasErrors()) {
      throw Rejection.alreadyReported();
    }
    return new Expr.Statements(statements, null, VoidType.VOID, block.span());
  }

  /** {@code _Generic}. Only the expression that it picks is checked. */
  Expr selection(OperandContext syntax) {
    Type type =
        source
            .expressions
            .unevaluated(() -> source.accesses.decay(source.expressions.check(syntax.control)))
            .type();
    AssociationContext chosen = null;
    for (AssociationContext association : syntax.associations) {
      if (association.type == null
          ? chosen == null
          : source.declarators.typeName(association.type).type().equals(type)) {
        chosen = association;
      }
    }
    if (chosen == null) {
      throw Errors.type("'_Generic' has no choice for '" + type + "'", Lexeme.span(syntax.control));
    }
    return source.expressions.check(chosen.value);
  }

  /** {@code @launch} or {@code @nth}, which the library has under these names. */
  Expr launchNumber(String name, Span span) {
    requireDebugger(span);
    if (!name.equals("launch") && !name.equals("nth")) {
      throw Errors.syntax(
          "there is no '@" + name + "'; there are @launch, @nth and @(x, y, z)", span);
    }
    return source.calls.builtin("@" + name, List.of(), span);
  }

  private void requireDebugger(Span span) {
    if (source.frame.purpose != CheckedBody.Purpose.DEBUGGER) {
      throw Errors.syntax("'@' can be used only in a debugger's expression", span);
    }
  }

  /** {@code @(x, y, z)}, where a missing id is 0. */
  Expr workItemTest(List<Expr> ids, Span span) {
    requireDebugger(span);
    if (ids.size() > DIMENSIONS) {
      throw Errors.syntax("'@' takes 1, 2 or 3 ids", span);
    }
    Expr all = null;
    for (int i = 0; i < DIMENSIONS; i++) {
      Expr wanted =
          i < ids.size()
              ? source.conversions.promotedInteger(ids.get(i), "'@'")
              : new Expr.IntConstant(0, ScalarType.INT, span);
      Expr id =
          source.calls.builtin(
              "get_global_id", List.of(new Expr.IntConstant(i, ScalarType.UINT, span)), span);
      Expr test = source.operators.binary("==", id, wanted, span);
      all = all == null ? test : source.operators.binary("&&", all, test, span);
    }
    return Objects.requireNonNull(all);
  }

  private Expr name(String name, Span span) {
    Symbol symbol = source.symbols.find(name, false);
    source.mentions.name(name, span, false);
    if (symbol instanceof Symbol.Named named) {
      Variable variable = named.variable();
      if (variable.storage() == Variable.Storage.PROGRAM && !source.linker.isDefined(variable)) {
        useExternal(variable, span);
      }
      source.frame.effects.noteUse(variable);
      return new Expr.Load(new Place.Named(variable, span));
    }
    if (symbol instanceof Symbol.Constant constant) {
      return new Expr.IntConstant(constant.value(), constant.type(), span);
    }
    if (name.equals("__func__") && source.frame.function != null) {
      return new Expr.Load(
          source.variables.string(
              widened(source.frame.function.name().getBytes(StandardCharsets.UTF_8)),
              ScalarType.CHAR,
              name,
              span));
    }
    if (symbol instanceof Symbol.Functions
        || (!source.unreliableNames.contains(name) && !source.offers.overloads(name).isEmpty())) {
      throw Errors.type("'" + name + "' is a function, and can only be called", span);
    }
    throw source.undeclared("identifier", name, span);
  }

  private void useExternal(Variable variable, Span span) {
    switch (source.frame.purpose) {
      case PROGRAM -> source.linker.use(variable, span);
      case DEBUGGER ->
          throw new Rejection(
              "link", "variable '" + variable + "' is declared but never defined", span);
      case TYPE_ONLY -> {}
    }
  }
}
