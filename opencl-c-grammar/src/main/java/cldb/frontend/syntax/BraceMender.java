package cldb.frontend.syntax;

import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;

/**
 * Closes the braces that a file being typed has left open, so that one of them does not cost the
 * parser every function after it. A brace is known to be open when the text ends, or when another
 * function begins.
 */
final class BraceMender {
  private final Supplier<Lexeme> source;
  private final DiagnosticSink reporter;
  private final Predicate<String> isSought;
  private final Predicate<Span> isLast;
  private final Deque<Lexeme> unread = new ArrayDeque<>();
  private final Deque<Lexeme> ready = new ArrayDeque<>();
  private Lexeme latest;
  private boolean isCutShort;

  /** How many closing parentheses came last at file scope. */
  private int parentheses;

  /**
   * Reads from {@code source}, after the made-up token {@code start}. See {@link
   * SourceParser#mendBraces}.
   */
  BraceMender(
      Supplier<Lexeme> source,
      Lexeme start,
      DiagnosticSink reporter,
      Predicate<String> isSought,
      Predicate<Span> isLast) {
    this.source = source;
    this.latest = start;
    this.reporter = reporter;
    this.isSought = isSought;
    this.isLast = isLast;
  }

  Lexeme next() {
    if (ready.isEmpty()) {
      Lexeme token = take();
      if (is(token, "{")) {
        // Two would close an attribute, which may be a struct's.
        readGroup(token, parentheses == 1);
      } else {
        ready.add(token);
      }
      parentheses = is(token, ")") ? parentheses + 1 : 0;
    }
    return ready.remove();
  }

  private void readGroup(Lexeme open, boolean isFunctionBody) {
    List<Lexeme> group = new ArrayList<>(List.of(open));
    for (int depth = 1; depth > 0; ) {
      Lexeme token = take();
      boolean atEnd = token.getType() == Token.EOF;
      if (atEnd || (is(token, "{") && endsWithHeading(group))) {
        int end = atEnd ? group.size() : startOfNextDeclaration(group);
        unread.addFirst(token);
        group.subList(end, group.size()).reversed().forEach(unread::addFirst);
        close(group.subList(0, end));
        return;
      }
      group.add(token);
      depth += depthChange(token);
    }
    boolean isKept = !isFunctionBody || group.stream().anyMatch(it -> isSought.test(it.getText()));
    ready.addAll(isKept ? group : List.of(open, group.getLast()));
  }

  private void close(List<Lexeme> group) {
    if (!isCutShort) {
      UnclosedBrace.among(group)
          .ifPresent(brace -> reporter.error("syntax", "this '{' is never closed", brace));
    }
    // A last '}' may be meant for an outer '{', so it is made anew like the missing ones.
    int kept = group.size() - (is(group.getLast(), "}") ? 1 : 0);
    ready.addAll(group.subList(0, kept));
    int closed = 0;
    for (int at = kept - 1; at >= 0; at--) {
      closed -= depthChange(group.get(at));
      if (closed < 0) {
        closed = 0;
        boolean endsLoop = at > 0 && is(group.get(at - 1), "do");
        for (String text : endsLoop ? List.of("}", "while", "(", "0", ")", ";") : List.of("}")) {
          int type = text.equals("0") ? OpenClParser.NUMBER : Keywords.typeOf(text, 0);
          ready.add(group.getLast().followedBy(type, text));
        }
      }
    }
  }

  private Lexeme take() {
    if (!unread.isEmpty()) {
      return unread.remove();
    }
    if (!isCutShort) {
      try {
        latest = source.get();
        isCutShort = isLast.test(Lexeme.span(latest));
        return latest;
      } catch (DiagnosticSink.Stop _) {
        isCutShort = true; // The reason is reported, and what came before it is still of use.
      }
    }
    return latest.followedBy(Token.EOF, "");
  }

  /** Whether the last tokens are a type, a name and parentheses. */
  private static boolean endsWithHeading(List<Lexeme> group) {
    int at = group.size() - 1;
    if (!is(group.get(at), ")")) {
      return false;
    }
    for (int open = 1; open > 0 && at > 0 && !endsStatement(group.get(at)); ) {
      at--;
      open += is(group.get(at), ")") ? 1 : is(group.get(at), "(") ? -1 : 0;
    }
    if (at < 2 || !is(group.get(at), "(") || !group.get(at - 1).isName()) {
      return false;
    }
    Lexeme type = group.get(at - 2);
    return type.isName() || is(type, "*") || Keywords.isType(type.getText());
  }

  /** The first that starts at the margin of an indented body, or else the heading's own. */
  private static int startOfNextDeclaration(List<Lexeme> group) {
    boolean isIndented = Lexeme.span(group.get(1)).column() > 1;
    int start = 1;
    for (int at = 1; at < group.size() - 1; at++) {
      if (endsStatement(group.get(at - 1)) && !endsStatement(group.get(at))) {
        start = at;
        if (isIndented && Lexeme.span(group.get(at)).column() == 1 && !is(group.get(at + 1), ":")) {
          break;
        }
      }
    }
    return start;
  }

  private static boolean endsStatement(Lexeme token) {
    return is(token, ";") || depthChange(token) != 0;
  }

  private static int depthChange(Lexeme token) {
    return is(token, "{") ? 1 : is(token, "}") ? -1 : 0;
  }

  private static boolean is(Lexeme token, String text) {
    return token.getText().equals(text);
  }
}
