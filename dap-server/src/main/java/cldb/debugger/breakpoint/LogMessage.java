package cldb.debugger.breakpoint;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Value;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a log point, with expressions in braces. A backslash makes a brace plain. */
final class LogMessage {
  private static final Pattern PART = Pattern.compile("\\\\([{}])|\\{([^{}]+)}");

  private LogMessage() {}

  static List<String> expressionsOf(String message) {
    return PART.matcher(message)
        .results()
        .map(part -> part.group(2))
        .filter(Objects::nonNull)
        .toList();
  }

  static String render(String message, CallFrame frame) {
    return PART.matcher(message)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    part.group(1) != null ? part.group(1) : show(part.group(2), frame)));
  }

  private static String show(String expression, CallFrame frame) {
    try {
      return frame.evaluate(expression).text(Value.Radix.DECIMAL);
    } catch (DebugException e) {
      return "<" + e.getMessage() + ">";
    }
  }
}
