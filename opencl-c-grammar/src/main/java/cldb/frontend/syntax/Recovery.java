package cldb.frontend.syntax;

import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Limits;
import cldb.frontend.syntax.OpenClParser.BlockContext;
import cldb.frontend.syntax.OpenClParser.DeclarationContext;
import cldb.frontend.syntax.OpenClParser.LoopContext;
import cldb.frontend.syntax.OpenClParser.MemberContext;
import cldb.frontend.syntax.OpenClParser.StatementContext;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/**
 * Reports a syntax error, and goes on after the statement or declaration that holds it. The rule
 * that was given up keeps the exception, by which the checker knows to pass over it.
 */
final class Recovery extends DefaultErrorStrategy {
  private final Tokens tokens;
  private final DiagnosticSink reporter;
  private final SyntaxMessages messages;
  private final Set<String> skippedNames;
  private @Nullable Token lastReported;

  Recovery(
      Tokens tokens,
      DiagnosticSink reporter,
      Set<String> skippedNames,
      Function<String, String> suggestType) {
    this.tokens = tokens;
    this.reporter = reporter;
    this.messages = new SyntaxMessages(tokens, skippedNames, suggestType);
    this.skippedNames = skippedNames;
  }

  DiagnosticSink.Stop tooDeep(Token at) {
    return reporter.overLimit("the nesting here", Limits.NESTING, Lexeme.span(at));
  }

  /** Passes over what can start no statement, which would otherwise end its block. */
  @Override
  public void sync(Parser parser) {
    if (parser.getContext() instanceof BlockContext) {
      IntervalSet expected =
          parser.getATN().nextTokens(parser.getATN().states.get(parser.getState()));
      while (tokens.mayGoOn() && !expected.contains(tokens.LA(1))) {
        reportError(parser, new NoViableAltException(parser));
        skip(tokens.index(), endOfConstruct(tokens.index(), true));
      }
    }
  }

  @Override
  public void reportMatch(Parser parser) {}

  /** A semicolon that is missing at the end of a line or of a struct is taken as read. */
  @Override
  public Token recoverInline(Parser parser) {
    if (parser.getContext() instanceof MemberContext && tokens.LT(1).getText().equals("}")) {
      reporter.warn("syntax", "the last member has no ';'", Lexeme.span(tokens.LT(-1)));
      return tokens.LT(-1);
    }
    InputMismatchException mismatch = new InputMismatchException(parser);
    if (!messages.lacksFinalSemicolon(mismatch)) {
      throw mismatch;
    }
    reportError(parser, mismatch);
    return tokens.LT(-1);
  }

  @Override
  public void reportError(Parser parser, RecognitionException error) {
    if (!error.getOffendingToken().equals(lastReported)) {
      lastReported = error.getOffendingToken();
      messages.describe(error, parser.getContext()).ifPresent(reporter::report);
    }
  }

  @Override
  public void recover(Parser parser, RecognitionException error) {
    ParserRuleContext rule = parser.getContext();
    boolean inBlock = rule instanceof StatementContext && rule.parent instanceof BlockContext;
    if (rule.parent != null && (!inBlock || !tokens.mayGoOn())) {
      throw error;
    }
    int start = tokens.indexOf(rule.start);
    int stuck = tokens.indexOf(error.getOffendingToken());
    skip(start, stuck > start && endsWithItsLine(error) ? stuck : endOfConstruct(start, inBlock));
  }

  private void skip(int start, int end) {
    for (int i = start; i < end; i++) {
      if (tokens.get(i).isName()) {
        skippedNames.add(tokens.get(i).getText());
      }
    }
    tokens.seek(end);
  }

  /** Whether all that is wrong with a declaration is that its last line has no semicolon. */
  private boolean endsWithItsLine(RecognitionException error) {
    RuleContext outer =
        error.getCtx() instanceof DeclarationContext declaration ? declaration.parent : null;
    return outer != null && !(outer instanceof LoopContext) && messages.lacksFinalSemicolon(error);
  }

  /** The index after the semicolon or closing brace that ends what begins at {@code start}. */
  private int endOfConstruct(int start, boolean inBlock) {
    int braces = 0;
    int semicolonsOfFor = 0;
    for (int i = start; ; i++) {
      Lexeme token = tokens.get(i);
      String text = token.getText();
      if (token.getType() == Token.EOF
          || (inBlock && braces == 0 && text.equals("}") && i > start)) {
        return i;
      }
      braces += text.equals("{") ? 1 : text.equals("}") ? -1 : 0;
      semicolonsOfFor = text.equals("for") ? 2 : text.equals("{") ? 0 : semicolonsOfFor;
      boolean ends = text.equals("}") || (text.equals(";") && semicolonsOfFor-- <= 0);
      // An unclosed literal has swallowed the rest of its line, the semicolon included.
      ends |= SyntaxMessages.isUnclosedLiteral(token);
      if (ends && braces <= 0 && i >= tokens.index() && !continuesAfter(i)) {
        return i + 1;
      }
    }
  }

  private boolean continuesAfter(int index) {
    String next = tokens.get(index + 1).getText();
    boolean inExpression = next.equals(";") || next.equals(",") || next.equals(")");
    boolean declarator =
        tokens.get(index + 1).isName() && tokens.get(index + 2).getText().equals(";");
    return next.equals("else")
        || (tokens.get(index).getText().equals("}") && (inExpression || declarator));
  }
}
