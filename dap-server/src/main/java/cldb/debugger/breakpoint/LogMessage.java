package cldb.debugger.breakpoint;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The text of a log point, with expressions in braces. A backslash makes a brace plain. Inside an
 * expression, a brace after a parenthesis opens a statement expression, a block or a literal.
 */
final class LogMessage {
  private LogMessage() {}

  static List<String> expressionsOf(String message) {
    var expressions = new ArrayList<String>();
    replaceExpressions(
        message,
        expression -> {
          expressions.add(expression);
          return "";
        });
    return expressions;
  }

  static String render(String message, CallFrame frame) {
    return replaceExpressions(message, expression -> show(expression, frame));
  }

  private static String replaceExpressions(String message, UnaryOperator<String> replacement) {
    var text = new StringBuilder();
    for (int at = 0; at < message.length(); at++) {
      int end = message.charAt(at) == '{' ? closingBrace(message, at) : -1;
      if (end > at + 1) {
        text.append(replacement.apply(message.substring(at + 1, end)));
        at = end;
      } else if (message.startsWith("\\{", at) || message.startsWith("\\}", at)) {
        text.append(message.charAt(++at));
      } else {
        text.append(message.charAt(at));
      }
    }
    return text.toString();
  }

  /** -1 where the opening brace is only text, as the outer one of {@code {x = {x}}} is. */
  private static int closingBrace(String message, int open) {
    int depth = 0;
    char previous = '{';
    for (int at = open + 1; at < message.length(); at++) {
      char next = message.charAt(at);
      if (next == '}' && depth-- == 0) {
        return at;
      }
      if (next == '{' && depth++ == 0 && previous != '(' && previous != ')') {
        return -1;
      }
      previous = Character.isWhitespace(next) ? previous : next;
    }
    return -1;
  }

  private static String show(String expression, CallFrame frame) {
    try {
      return frame.evaluate(expression).text(Value.Radix.DECIMAL);
    } catch (DebugException e) {
      return "<" + e.getMessage() + ">";
    }
  }
}
