package cldb.frontend.check;

import cldb.frontend.rules.LvalueRules;
import cldb.frontend.source.Span;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.BranchingContext;
import cldb.frontend.syntax.OpenClParser.ExpressionContext;
import cldb.frontend.syntax.OpenClParser.ExpressionsContext;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import org.antlr.v4.runtime.Token;

/**
 * Warns about code that is valid but is nearly always a slip of the hand. What a macro made is left
 * alone, since its arguments often give such code on purpose.
 */
record LikelyMistakes(SourceChecker source) {
  void checkCondition(ExpressionsContext syntax) {
    if (syntax.rest.isEmpty() && firstOperator(syntax.first).equals("=")) {
      warn("this condition assigns; did you mean '=='?", syntax.first.rest.getFirst().start);
    }
  }

  void checkDiscarded(ExpressionsContext syntax) {
    if (syntax.rest.isEmpty()
        && syntax.first.rest.size() == 1
        && firstOperator(syntax.first).equals("==")) {
      warn("this comparison is not used; did you mean '='?", syntax.first.rest.getFirst().start);
    }
  }

  void checkBranch(BranchingContext syntax) {
    Token body = syntax.then.start;
    if (syntax.otherwise == null
        && body.getText().equals(";")
        && Lexeme.span(body).start() == Lexeme.span(syntax.close).end()) {
      warn("this ';' is the whole body of the 'if'", body);
    }
  }

  /** As in {@code float4 v = (1, 2, 3, 4)}, which gives four fours. */
  void checkBeforeComma(Expr value, Token first) {
    if (value instanceof Expr.IntConstant || value instanceof Expr.FloatConstant) {
      warn("the comma after this value discards it; is a vector's type missing?", first);
    }
  }

  void checkReturned(Expr value, Token first) {
    Variable variable =
        value.type() instanceof PointerType ? LvalueRules.variablePointedAt(value) : null;
    if (variable != null && variable.space() == AddressSpace.PRIVATE && !variable.isSynthetic()) {
      warn("this points to '" + variable + "', which ends with the function", first);
    }
  }

  private static String firstOperator(ExpressionContext syntax) {
    return syntax.rest.isEmpty() ? "" : syntax.rest.getFirst().start.getText();
  }

  private void warn(String message, Token at) {
    Span span = Lexeme.span(at);
    if (span.macro() == null && source.frame.purpose == CheckedBody.Purpose.PROGRAM) {
      source.warn("suspicious", message, span);
    }
  }
}
