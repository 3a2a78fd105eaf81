package cldb.debugger.breakpoint;

import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;

/** The words for breakpoints that cannot be hit. */
final class Reasons {
  static final String PENDING = "waiting for a program that holds it";

  private Reasons() {}

  static String neverHeld(BreakpointRequest request, boolean usedPlatform) {
    if (!usedPlatform) {
      return "the host never loaded cldb's platform; it must reach OpenCL through the ICD loader";
    }
    return switch (request.where()) {
      case BreakpointRequest.Line line -> "no program holds the text of " + line.source().name();
      case BreakpointRequest.Function function ->
          "no program holds a function '" + function.name() + "'";
      case BreakpointRequest.Data _ -> "";
    };
  }

  static String announcement(Breakpoint breakpoint) {
    String where =
        switch (breakpoint.request().where()) {
          case BreakpointRequest.Line line -> "at " + line.source().name() + ":" + line.line();
          case BreakpointRequest.Function function -> "in '" + function.name() + "'";
          case BreakpointRequest.Data data -> "on " + data.place().description();
        };
    return "The breakpoint " + where + " cannot be hit: " + breakpoint.message() + ".\n";
  }
}
