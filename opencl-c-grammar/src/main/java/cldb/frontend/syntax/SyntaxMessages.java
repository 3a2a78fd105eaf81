package cldb.frontend.syntax;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Span;
import cldb.frontend.syntax.OpenClParser.ArgumentContext;
import cldb.frontend.syntax.OpenClParser.BaseTypeContext;
import cldb.frontend.syntax.OpenClParser.BlockContext;
import cldb.frontend.syntax.OpenClParser.DebugExpressionContext;
import cldb.frontend.syntax.OpenClParser.DeclaratorContext;
import cldb.frontend.syntax.OpenClParser.ExternalDeclarationContext;
import cldb.frontend.syntax.OpenClParser.InitializerContext;
import cldb.frontend.syntax.OpenClParser.OperandContext;
import cldb.frontend.syntax.OpenClParser.PointerContext;
import cldb.frontend.syntax.OpenClParser.SpecifiersContext;
import cldb.frontend.syntax.OpenClParser.StatementContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Puts a syntax error in the user's terms. */
final class SyntaxMessages {
  private static final String KIND = "syntax";

  /** When several tokens would do, the first of these that is among them is the one to name. */
  private static final List<String> LIKELY =
      List.of(";", ")", "]", "}", ":", "(", "=", "while", "{");

  private final Tokens tokens;
  private final Mistakes mistakes;
  private final Set<String> explained;

  /** {@code explained} holds the names about which an error has said enough. */
  SyntaxMessages(Tokens tokens, Set<String> explained, Function<String, String> suggestType) {
    this.tokens = tokens;
    this.explained = explained;
    this.mistakes = new Mistakes(tokens, suggestType);
  }

  static boolean isUnclosedLiteral(Token token) {
    return token.getType() == Token.INVALID_TYPE
        && (token.getText().startsWith("\"") || token.getText().startsWith("'"));
  }

  /** Whether the error is a semicolon that is missing at the end of a line. */
  boolean lacksFinalSemicolon(RecognitionException error) {
    return expected(error).equals("';'")
        && tokens.startsLine(tokens.indexOf(error.getOffendingToken()));
  }

  /** Empty for an error that follows from an earlier one. */
  Optional<Diagnostic> describe(RecognitionException error, ParserRuleContext rule) {
    Token token = error.getOffendingToken();
    int index = tokens.indexOf(token);
    if (token.getType() == Token.INVALID_TYPE) {
      return Optional.of(Diagnostic.error(KIND, invalid(token), Lexeme.span(token)));
    }
    Optional<Token> block = mistakes.blockLiteral(index);
    if (block.isPresent()) {
      return Optional.of(
          Diagnostic.error("unsupported", "blocks are not supported", Lexeme.span(block.get())));
    }
    Optional<Mistakes.Found> known = mistakes.at(index, rule);
    if (known.isPresent()) {
      return known.filter(found -> explained.add(found.subject())).map(Mistakes.Found::error);
    }
    String expected =
        switch (error) {
          case MissingName _ -> "a name";
          case NoViableAltException stuck -> wanted(stuck, rule);
          default -> expected(error);
        };
    return Optional.of(missing(expected, index));
  }

  private static String invalid(Token token) {
    int c = token.getText().codePointAt(0);
    if (isUnclosedLiteral(token)) {
      return "this literal has no closing " + (char) c;
    }

    String code = c < 0x7F ? "" : String.format(Locale.ROOT, " (U+%04X)", c);
    return "stray '" + token.getText() + "'" + code + " in the program";
  }

  private Diagnostic missing(String expected, int index) {
    Token token = tokens.get(index);
    Span span = Lexeme.span(token);
    if (expected.equals("';'") && tokens.startsLine(index)) {
      Span last = Lexeme.span(tokens.get(index - 1));
      return Diagnostic.error(
          KIND, "expected ';'", new Span(last.file(), last.end(), last.end(), last.marker(), null));
    }
    if (token.getType() == Token.EOF) {
      Diagnostic error =
          Diagnostic.error(KIND, "expected " + expected + " at the end of the text", span);
      return UnclosedBrace.among(tokens.before(index))
          .map(brace -> error.withNote("this '{' seems to be the one that is not closed", brace))
          .orElse(error);
    }
    String text = token.getText();
    boolean constructs =
        expected.equals("an expression")
            && (token.getType() == OpenClParser.TYPE_NAME || Keywords.isType(text))
            && tokens.get(index + 1).getText().equals("(");
    String hint = constructs ? "; did you mean '(" + text + ")(...)'?" : "";
    return Diagnostic.error(KIND, "expected " + expected + " before '" + text + "'" + hint, span);
  }

  private String wanted(NoViableAltException error, ParserRuleContext rule) {
    boolean begun = !error.getStartToken().equals(error.getOffendingToken());
    return switch (rule) {
      case OperandContext _, ArgumentContext _, InitializerContext _ -> "an expression";
      case StatementContext _ -> begun ? "';'" : "a statement";
      case BlockContext _ -> "a statement";
      case ExternalDeclarationContext _ -> "a declaration";
      case SpecifiersContext _, BaseTypeContext _
          when rule.start.equals(error.getOffendingToken()) ->
          "a type";
      case SpecifiersContext _, BaseTypeContext _, DeclaratorContext _, PointerContext _ ->
          "a name";
      default -> expected(error);
    };
  }

  private static String expected(RecognitionException error) {
    IntervalSet expected = error.getExpectedTokens();
    if (expected.contains(Token.EOF) && error.getCtx() instanceof DebugExpressionContext) {
      return "an operator";
    }
    for (String text : LIKELY) {
      if (expected.contains(Keywords.typeOf(text, 0))) {
        return "'" + text + "'";
      }
    }
    if (expected.contains(OpenClParser.NUMBER)) {
      return "an expression";
    }
    return expected.contains(OpenClParser.STRING)
        ? "a string"
        : expected.contains(OpenClParser.IDENTIFIER) ? "a name" : "a type";
  }
}
