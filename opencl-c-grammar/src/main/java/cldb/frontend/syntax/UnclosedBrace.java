package cldb.frontend.syntax;

import cldb.frontend.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Finds the brace that lacks its partner. Later ones close in its place, so the one that is left
 * open is seldom the culprit; the first that is closed further left than it was opened is.
 */
final class UnclosedBrace {
  /** A brace, and the least indentation of its line and of the statement that it belongs to. */
  private record Open(Span span, int indent) {}

  private UnclosedBrace() {}

  static Optional<Span> among(List<Lexeme> tokens) {
    Deque<Open> open = new ArrayDeque<>();
    int lineIndent = 0;
    int parentheses = 0;
    int statementIndent = Integer.MAX_VALUE;
    for (int i = 0; i < tokens.size(); i++) {
      Span span = Lexeme.span(tokens.get(i));
      String text = tokens.get(i).getText();
      boolean startsLine = i == 0 || Lexeme.span(tokens.get(i - 1)).endLine() != span.line();
      lineIndent = startsLine ? span.column() : lineIndent;
      statementIndent = Math.min(statementIndent, lineIndent);
      if (text.equals("{")) {
        open.push(new Open(span, statementIndent));
      } else if (text.equals("}") && !open.isEmpty()) {
        Open closed = open.pop();
        if (startsLine && lineIndent < closed.indent) {
          return Optional.of(closed.span);
        }
      }
      parentheses += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
      if (text.equals("{") || text.equals("}") || (text.equals(";") && parentheses == 0)) {
        statementIndent = Integer.MAX_VALUE;
      }
    }
    return Optional.ofNullable(open.peek()).map(Open::span);
  }
}
