package cldb.debugger.console;

import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.Breakpoints;
import java.util.StringJoiner;

/** The commands for temporary breakpoints, which an editor's own list cannot hold. */
final class BreakpointCommands {
  private BreakpointCommands() {}

  static String setTemporary(Console.Call call) {
    var typed = Locations.Conditional.parse(call.argument());
    var request = BreakpointRequest.temporary(call.place(typed.subject()), typed.condition());
    return "set " + describe(call.debugger().breakpoints().add(request));
  }

  static String removeTemporary(Console.Call call) {
    Breakpoints breakpoints = call.debugger().breakpoints();
    var removed = new StringJoiner("\n").setEmptyValue("there are no temporary breakpoints");
    for (Breakpoint breakpoint : breakpoints.all()) {
      if (breakpoint.request().isTemporary() && breakpoints.remove(breakpoint.id())) {
        removed.add("removed " + describe(breakpoint));
      }
    }
    return removed.toString();
  }

  private static String describe(Breakpoint breakpoint) {
    String condition = breakpoint.request().condition();
    return "a temporary breakpoint "
        + breakpoint.place()
        + (condition.isBlank() ? "" : " if " + condition);
  }
}
