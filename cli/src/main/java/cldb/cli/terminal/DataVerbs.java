package cldb.cli.terminal;

import cldb.debugger.DebugException;
import cldb.debugger.Value;
import cldb.debugger.Value.Radix;
import cldb.debugger.VariableGroup;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Printing and changing values. */
final class DataVerbs {
  /** How many numbers one value shows unless the user asks for a length; gdb's own limit. */
  private static final int USUAL_NUMBERS = 200;

  private static final int MAX_ASKED_ELEMENTS = 100_000;
  private static final Pattern FORMAT =
      Pattern.compile("(?:/(\\w*)\\s*)?(.*?)(?:@\\s*(\\d{1,9}))?");

  private final Session session;
  private final Map<Integer, String> displays = new TreeMap<>();
  private int lastDisplay;
  private int numbersLeft;

  DataVerbs(Session session) {
    this.session = session;
  }

  List<Verb> verbs() {
    return List.of(
        Verb.of(
            "print [/x] EXPR[@N]",
            "p call",
            "Show an OpenCL C expression, or N elements from one on",
            rest -> session.say(show(rest, true))),
        Verb.of("display [EXPR]", "disp", "Show an expression at every stop", this::display),
        Verb.of("undisplay [N]", "", "Stop showing one, or all", this::undisplay),
        Verb.of("set [var] LVALUE = EXPR", "", "Change a variable or memory", this::set),
        Verb.of(
            "whatis EXPR",
            "ptype",
            "Show an expression's type",
            rest -> session.say("type = " + session.frame().evaluate(rest).type())));
  }

  void listVariables(VariableGroup.Kind kind) {
    List<Value> variables = StopPrinter.variables(session.frame(), kind);
    if (variables.isEmpty()) {
      session.say("There are none here.");
    }
    for (Value variable : variables) {
      numbersLeft = USUAL_NUMBERS;
      session.say(variable.name() + " = " + text(variable, Radix.DECIMAL));
    }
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
      throw new DebugException("write an assignment, such as: set var total = 0");
    }
    session.frame().execute(assignment.replaceFirst("^var(iable)?\\s+", ""));
  }

  private String show(String request, boolean mayChangeState) {
    Matcher parts = FORMAT.matcher(request);
    if (!parts.matches() || parts.group(2).isBlank()) {
      throw new DebugException("write an expression, such as: print out[3]");
    }
    Radix radix =
        switch (parts.group(1)) {
          case null -> Radix.DECIMAL;
          case "d" -> Radix.DECIMAL;
          case "x" -> Radix.HEXADECIMAL;
          default -> throw new DebugException("the formats are /d and /x");
        };
    String expression = parts.group(2).strip();
    if (parts.group(3) != null) {
      int count = Math.min(Integer.parseInt(parts.group(3)), MAX_ASKED_ELEMENTS);
      numbersLeft = MAX_ASKED_ELEMENTS;
      Value first = session.frame().evaluate("&(" + expression + ")");
      return expression + "@" + count + " = " + elements(first, count, radix);
    }
    numbersLeft = USUAL_NUMBERS;
    Value value =
        mayChangeState ? session.frame().execute(expression) : session.frame().evaluate(expression);
    return expression + " = " + text(value, radix);
  }

  /** Arrays and structs open in full; a pointer does not, as it may lead to millions. */
  private String text(Value value, Radix radix) {
    boolean isPointer = value.type().contains("*") && !value.type().matches("[^(]*\\]");
    if (!isPointer && value.elementCount() > 0) {
      return elements(value, value.elementCount(), radix);
    }
    boolean isVector = value.type().matches(".*\\b(u?(char|short|int|long)|half|float|double)\\d+");
    if (isPointer || isVector || value.members().isEmpty()) {
      numbersLeft--;
      return value.text(radix);
    }
    var fields = new StringJoiner(", ", "{", "}");
    value.members().forEach(field -> fields.add(field.name() + " = " + text(field, radix)));
    return fields.toString();
  }

  private String elements(Value array, long count, Radix radix) {
    var parts = new StringJoiner(", ", "{", "}");
    long shown = 0;
    for (Value element :
        array.elements(0, Math.clamp(numbersLeft, 0, (int) Math.min(count, MAX_ASKED_ELEMENTS)))) {
      if (numbersLeft > 0) {
        parts.add(text(element, radix));
        shown++;
      }
    }
    if (shown < count) {
      parts.add(shown < array.elementCount() ? "..." : "<end of the memory>");
    }
    return parts.toString();
  }
}
