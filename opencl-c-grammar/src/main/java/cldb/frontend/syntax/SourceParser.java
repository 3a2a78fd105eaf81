package cldb.frontend.syntax;

import cldb.frontend.preprocess.Preprocessor;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.syntax.OpenClParser.DebugExpressionContext;
import cldb.frontend.syntax.OpenClParser.ExpressionsContext;
import cldb.frontend.syntax.OpenClParser.ExternalDeclarationContext;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.jspecify.annotations.Nullable;

/** Parses a source one declaration at a time, so that only one is ever held as syntax. */
public final class SourceParser {
  private final Tokens tokens;
  private final OpenClParser parser;

  /**
   * Reports syntax errors and passes over the text that holds them.
   *
   * @param skippedNames receives the names in that text, which it may have been declaring
   * @param suggestType what to add to the message about an unknown type
   */
  public SourceParser(
      Preprocessor preprocessor,
      TypeNames typeNames,
      int version,
      DiagnosticSink reporter,
      Set<String> skippedNames,
      Function<String, String> suggestType) {
    tokens = new Tokens(preprocessor, typeNames, version, reporter);
    parser = new OpenClParser(tokens);
    parser.setBuildParseTree(false);
    parser.removeErrorListeners();
    parser.setErrorHandler(new Recovery(tokens, reporter, skippedNames, suggestType));
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
  }

  /**
   * For an editor: closes the braces that the source leaves open.
   *
   * @param isSought a function keeps its statements only if one of their tokens passes this
   * @param isLast where to end the text early. The function there keeps its statements.
   */
  public void mendBraces(SourceFile source, Predicate<String> isSought, Predicate<Span> isLast) {
    tokens.mendBraces(source, isSought, isLast);
  }

  /** The next declaration that can be parsed; null at the end. */
  public @Nullable ExternalDeclarationContext nextDeclaration() {
    while (tokens.LA(1) != Token.EOF) {
      tokens.dropConsumed();
      ExternalDeclarationContext declaration = parser.externalDeclaration();
      if (declaration.exception == null) {
        return declaration;
      }
    }
    return null;
  }

  /** The whole text as an expression; null if it is not one. */
  public @Nullable ExpressionsContext expression() {
    DebugExpressionContext expression = parser.debugExpression();
    return expression.exception == null ? expression.value : null;
  }
}
