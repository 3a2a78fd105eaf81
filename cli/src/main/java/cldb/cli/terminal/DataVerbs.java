package cldb.cli.terminal;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Value;
import cldb.debugger.Value.Radix;
import cldb.debugger.VariableGroup;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Printing and changing values. */
final class DataVerbs {
  /** {@code /FORMAT EXPR@COUNT}. {@code @(3)}, {@code @launch} and {@code @nth} are operands. */
  private static final Pattern REQUEST =
      Pattern.compile("(?:/(\\w*)\\s*)?(.*?)(?:@\\s*(?!(?:launch|nth)\\b)(\\w[^@'\"]*))?");

  private final Session session;
  private final Map<Integer, String> displays = new TreeMap<>();
  private int lastDisplay;

  DataVerbs(Session session) {
    this.session = session;
  }

  List<Verb> verbs() {
    return List.of(
        Verb.of(
            "print [/x] EXPR[@N]",
            "p call",
            "Show an expression, or N elements from one on; /t is binary",
            rest -> session.say(show(rest, true))),
        Verb.of("display [EXPR]", "disp", "Show an expression at every stop", this::display),
        Verb.of("undisplay [N]", "", "Stop showing one, or all", this::undisplay),
        Verb.of("set [var] LVALUE = EXPR", "", "Change a variable or memory", this::set),
        Verb.of(
            "whatis EXPR",
            "",
            "Show an expression's type",
            rest -> session.say("type = " + session.frame().evaluate(rest).type())),
        Verb.of(
            "ptype EXPR",
            "",
            "The same, with a struct's fields",
            rest ->
                session.say("type = " + ValuePrinter.typeInFull(session.frame().evaluate(rest)))));
  }

  void listVariables(VariableGroup.Kind kind) {
    List<String> lines = lines(session.frame(), kind);
    session.say(lines.isEmpty() ? "There are none here." : String.join("\n", lines));
  }

  static List<String> lines(CallFrame frame, VariableGroup.Kind kind) {
    return StopPrinter.variables(frame, kind).stream()
        .map(variable -> variable.name() + " = " + ValuePrinter.of(variable, ""))
        .toList();
  }

  void showDisplays() {
    displays.forEach(
        (number, expression) -> {
          try {
            session.say(number + ": " + show(expression, false));
          } catch (DebugException _) {
            // As in gdb, what is out of scope here is left out.
          }
        });
  }

  private void display(String expression) {
    if (expression.isEmpty()) {
      showDisplays();
      return;
    }
    boolean isStopped = session.frameIfStopped().isPresent();
    String shown = isStopped ? show(expression, false) : expression;
    displays.put(++lastDisplay, expression);
    session.say(lastDisplay + ": " + shown);
  }

  private void undisplay(String number) {
    if (number.isEmpty()) {
      displays.clear();
    } else if (displays.remove(Verbs.number(number, 0)) == null) {
      throw new DebugException("there is no display " + number);
    }
  }

  private void set(String assignment) {
    if (!assignment.contains("=")) {
      throw new DebugException(
          "cldb has no settings; write an assignment, such as: set var total = 0");
    }
    session.frame().execute(assignment.replaceFirst("^var(iable)?\\s+", ""));
  }

  private String show(String request, boolean mayChangeState) {
    Matcher parts = REQUEST.matcher(request);
    if (!parts.matches() || parts.group(2).isBlank()) {
      throw new DebugException("write an expression, such as: print out[3]");
    }
    String format = Objects.requireNonNullElse(parts.group(1), "");
    String expression = parts.group(2).strip();
    CallFrame frame = session.frame();
    if (parts.group(3) != null) {
      int count =
          Verbs.number(frame.evaluate("(long)(" + parts.group(3) + ")").text(Radix.DECIMAL), 0);
      Value first = frame.evaluate("&(" + expression + ")");
      return expression + "@" + count + " = " + ValuePrinter.ofElements(first, count, format);
    }
    Value value = mayChangeState ? frame.execute(expression) : frame.evaluate(expression);
    return expression + " = " + ValuePrinter.of(value, format);
  }
}
