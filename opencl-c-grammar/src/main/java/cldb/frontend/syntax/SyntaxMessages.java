package cldb.frontend.syntax;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Span;
import cldb.frontend.source.Spelling;
import cldb.frontend.syntax.OpenClParser.ArgumentContext;
import cldb.frontend.syntax.OpenClParser.BaseTypeContext;
import cldb.frontend.syntax.OpenClParser.BlockContext;
import cldb.frontend.syntax.OpenClParser.DebugExpressionContext;
import cldb.frontend.syntax.OpenClParser.DeclaratorContext;
import cldb.frontend.syntax.OpenClParser.ExternalDeclarationContext;
import cldb.frontend.syntax.OpenClParser.InitializerContext;
import cldb.frontend.syntax.OpenClParser.MemberListContext;
import cldb.frontend.syntax.OpenClParser.OperandContext;
import cldb.frontend.syntax.OpenClParser.ParameterListContext;
import cldb.frontend.syntax.OpenClParser.PointerContext;
import cldb.frontend.syntax.OpenClParser.SpecifiersContext;
import cldb.frontend.syntax.OpenClParser.StatementContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Puts a syntax error in the user's terms. */
final class SyntaxMessages {
  private static final String KIND = "syntax";
  private static final String UNSUPPORTED = "unsupported";
  private static final String ENQUEUING = "enqueuing from the device";
  private static final Map<String, String> ABSENT_TYPES =
      Map.of(
          "queue_t",
          ENQUEUING,
          "ndrange_t",
          ENQUEUING,
          "clk_event_t",
          ENQUEUING,
          "reserve_id_t",
          "pipes");

  /** When several tokens would do, the first of these that is among them is the one to name. */
  private static final List<String> LIKELY =
      List.of(";", ")", "]", "}", ":", "(", "=", "while", "{");

  private final Tokens tokens;
  private final Supplier<Set<String>> typeNames;

  SyntaxMessages(Tokens tokens, Supplier<Set<String>> typeNames) {
    this.tokens = tokens;
    this.typeNames = typeNames;
  }

  static boolean isUnclosedLiteral(Token token) {
    return token.getType() == Token.INVALID_TYPE
        && (token.getText().startsWith("\"") || token.getText().startsWith("'"));
  }

  /** Whether the error is a semicolon that is missing at the end of a line. */
  boolean lacksFinalSemicolon(RecognitionException error) {
    return expected(error).equals("';'") && startsLine(tokens.indexOf(error.getOffendingToken()));
  }

  private boolean startsLine(int index) {
    return index > 0
        && Lexeme.span(tokens.get(index - 1)).endLine() != Lexeme.span(tokens.get(index)).line();
  }

  Diagnostic describe(RecognitionException error, ParserRuleContext rule) {
    Token token = error.getOffendingToken();
    int index = tokens.indexOf(token);
    Span span = Lexeme.span(token);
    if (isUnclosedLiteral(token)) {
      return Diagnostic.error(
          KIND, "this literal has no closing " + token.getText().charAt(0), span);
    }
    if (token.getType() == Token.INVALID_TYPE) {
      int c = token.getText().codePointAt(0);
      String code = c < 127 ? "" : String.format(Locale.ROOT, " (U+%04X)", c);
      return Diagnostic.error(
          KIND, "stray '" + token.getText() + "'" + code + " in the program", span);
    }
    Token block = blockLiteral(index);
    if (block != null) {
      return Diagnostic.error(UNSUPPORTED, "blocks are not supported", Lexeme.span(block));
    }
    Token type = unknownType(index, rule);
    String feature = type == null ? null : ABSENT_TYPES.get(type.getText());
    if (type != null && feature != null) {
      return Diagnostic.error(
          UNSUPPORTED,
          "'" + type.getText() + "' is for " + feature + ", which cldb does not support",
          Lexeme.span(type));
    }
    if (type != null) {
      String suggestion = Spelling.suggestion(type.getText(), typeNames.get());
      return Diagnostic.error(
          "undeclared",
          "unknown type name '" + type.getText() + "'" + suggestion,
          Lexeme.span(type));
    }
    String expected =
        error instanceof NoViableAltException stuck ? wanted(stuck, rule) : expected(error);
    if (expected.equals("';'") && startsLine(index)) {
      Span last = Lexeme.span(tokens.get(index - 1));
      return Diagnostic.error(
          KIND, "expected ';'", new Span(last.file(), last.end(), last.end(), last.marker(), null));
    }
    String where =
        token.getType() == Token.EOF
            ? " at the end of the text"
            : " before '" + token.getText() + "'";
    return Diagnostic.error(KIND, "expected " + expected + where, span);
  }

  /** The caret that begins an operand, between the last semicolon and an error. */
  private @Nullable Token blockLiteral(int index) {
    for (int i = index - 1; i > 0 && !tokens.get(i).getText().equals(";"); i--) {
      String before = tokens.get(i - 1).getText();
      if (tokens.get(i).getText().equals("^")
          && List.of("=", "(", ",", "return").contains(before)) {
        return tokens.get(i);
      }
    }
    return null;
  }

  /** The identifier at or before an error that stands where only a type could. */
  private @Nullable Token unknownType(int index, RuleContext rule) {
    Lexeme token = tokens.get(index);
    boolean startsDeclaration =
        rule instanceof ExternalDeclarationContext
            || rule instanceof ParameterListContext
            || rule instanceof MemberListContext;
    if (startsDeclaration && token.getType() == OpenClParser.IDENTIFIER) {
      return token;
    }
    if (index == 0
        || tokens.get(index - 1).getType() != OpenClParser.IDENTIFIER
        || startsLine(index)) {
      return null;
    }
    String before = index < 2 ? ";" : tokens.get(index - 2).getText();
    boolean afterModifier = Keywords.isModifier(before);
    boolean fits =
        token.isName()
            ? afterModifier || ";{}(".contains(before)
            : afterModifier && token.getText().equals("*");
    return fits ? tokens.get(index - 1) : null;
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
