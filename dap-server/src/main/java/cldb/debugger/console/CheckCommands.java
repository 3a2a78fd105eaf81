package cldb.debugger.console;

import cldb.debugger.CheckChoice;
import cldb.debugger.DebugException;
import cldb.debugger.Stop;
import cldb.engine.fault.Check;
import cldb.frontend.source.Spelling;
import cldb.platform.report.AllChecks;
import cldb.platform.report.Suppression;
import java.util.List;
import java.util.stream.Collectors;

/** The commands that choose what is checked. */
final class CheckCommands {
  private static final List<String> KINDS = AllChecks.ids();
  private static final List<String> STATES = List.of("on", "off");

  private CheckCommands() {}

  static String ignore(Console.Call call) {
    Stop.Fault fault =
        call.debugger()
            .stop()
            .fault()
            .orElseThrow(
                () ->
                    new DebugException(
                        "this stop is not at a fault, so there is nothing to ignore"));
    Suppression rule = fault.silencer();
    call.debugger().breakpoints().checkChoice().ignore(rule);
    String where = "";
    if (rule.file() != null) {
      where = " at " + rule.file().replaceFirst(".*[/\\\\]", "") + ":" + rule.line();
    } else if (rule.call() != null) {
      where = " in " + rule.call();
    }
    return "ignoring this " + fault.kind().id() + where + " for the rest of the session";
  }

  static String check(Console.Call call) {
    CheckChoice choice = call.debugger().breakpoints().checkChoice();
    if (call.argument().isEmpty()) {
      return AllChecks.LIST.stream()
          .map(kind -> line(kind, choice))
          .collect(Collectors.joining("\n"));
    }
    List<String> words = List.of(call.argument().split("\\s+"));
    if (words.size() != 2 || !STATES.contains(words.getLast())) {
      throw new DebugException("usage: :check KIND on|off");
    }
    Check kind = AllChecks.byId(words.getFirst()).orElseThrow(() -> unknown(words.getFirst()));
    choice.turn(kind, words.getLast().equals("on"));
    return kind.id() + " is " + words.getLast();
  }

  /** The words that can finish what follows {@code :check}. */
  static List<String> complete(String argument) {
    List<String> words = List.of(argument.split("\\s+", -1));
    return (words.size() == 1 ? KINDS : STATES)
        .stream().filter(word -> word.startsWith(words.getLast())).toList();
  }

  private static String line(Check kind, CheckChoice choice) {
    return "%-19s %-9s %s".formatted(kind.id(), choice.stateOf(kind), kind.description());
  }

  private static DebugException unknown(String id) {
    return new DebugException(
        "there is no check '" + id + "'" + Spelling.suggestion(id, KINDS) + " (:check lists them)");
  }
}
