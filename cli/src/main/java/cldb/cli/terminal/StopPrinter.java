package cldb.cli.terminal;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.Stop;
import cldb.debugger.Value;
import cldb.debugger.VariableGroup;
import java.util.List;
import java.util.stream.Collectors;

/** Tells why and where the target stopped. After a plain step, the new line says enough. */
final class StopPrinter {
  private static final int MAX_ARGUMENT_CHARACTERS = 24;

  private final Session session;
  private final Sources sources;
  private final BreakpointList breakpoints;
  private final Runnable afterStop;

  /** The work-item and function of the last stop. */
  private String lastContext = "";

  StopPrinter(Session session, Sources sources, BreakpointList breakpoints, Runnable afterStop) {
    this.session = session;
    this.sources = sources;
    this.breakpoints = breakpoints;
    this.afterStop = afterStop;
  }

  void print(DebugEvent event) {
    if (event instanceof DebugEvent.Stopped(Stop stop)) {
      print(stop);
    } else if (event instanceof DebugEvent.Exited(int code)) {
      session.say(code == 0 ? "[finished]" : "[finished with exit code " + code + "]");
    }
  }

  private void print(Stop stop) {
    CallFrame top = stop.frames().getFirst();
    String who = stop.thread().name();
    String context = who + " " + top.name() + " " + stop.frames().size();
    List<BreakpointList.Entry> hits = breakpoints.takeHits(stop.breakpoints());
    stop.fault().ifPresent(fault -> printFault(fault, "work-item " + stop.thread().workItem()));
    stop.note().ifPresent(session::say);
    if (stop.reason() != Stop.Reason.STEP || !context.equals(lastContext)) {
      String why = hits.stream().map(hit -> hit.title() + ", ").collect(Collectors.joining());
      String paused = stop.reason() == Stop.Reason.PAUSE ? "Paused, " : "";
      session.say(why + paused + who + ", " + describe(top));
    }
    lastContext = context;
    printLine(top);
    variables(top, VariableGroup.Kind.LOCALS).stream()
        .filter(value -> value.name().startsWith("(return)"))
        .forEach(value -> session.say(value.name() + " = " + value.text(Value.Radix.DECIMAL)));
    afterStop.run();
    session.debugger().copies().keepSmallBuffers(stop);
  }

  /** The stop itself names the work-item and its place, so a line that does is left out. */
  private void printFault(Stop.Fault fault, String who) {
    List<String> lines = fault.message().lines().toList();
    session.say("error: " + lines.getFirst() + " [" + fault.kind().id() + "]");
    lines.stream().skip(1).filter(line -> !line.startsWith(who + " at ")).forEach(session::say);
  }

  void printLine(CallFrame frame) {
    try {
      frame.position().ifPresent(at -> session.say(sources.line(at.source(), at.line())));
    } catch (DebugException e) {
      session.say(String.valueOf(e.getMessage()));
    }
  }

  /** Returns {@code name (argument=value, ...) at file:line}. */
  static String describe(CallFrame frame) {
    String arguments =
        variables(frame, VariableGroup.Kind.ARGUMENTS).stream()
            .map(StopPrinter::brief)
            .collect(Collectors.joining(", ", " (", ")"));
    return frame.name()
        + frame.position().map(at -> (frame.isInHost() ? "" : arguments) + " at " + at).orElse("")
        + frame.builtLine().map(line -> ", built as " + line).orElse("");
  }

  static List<Value> variables(CallFrame frame, VariableGroup.Kind kind) {
    return frame.scopes().stream()
        .filter(group -> group.kind() == kind)
        .flatMap(group -> group.variables().stream())
        .toList();
  }

  private static String brief(Value value) {
    String text = value.text(Value.Radix.DECIMAL);
    if (text.startsWith(value.name() + " (")) {
      // A pointer to the start of the buffer of the same name.
      return value.name();
    }
    return value.name() + "=" + (text.length() > MAX_ARGUMENT_CHARACTERS ? "..." : text);
  }
}
