package cldb.debugger.breakpoint;

import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;
import org.jspecify.annotations.Nullable;

/** The words for breakpoints that cannot be hit. */
final class Reasons {
  static final String PENDING = "waiting for a program that holds it";
  static final String EARLIER_RUN = "its memory belonged to an earlier run; set it again";

  private Reasons() {}

  /** A range that changes from launch to launch is not news each time. */
  static boolean isNews(@Nullable Breakpoint before, Breakpoint now) {
    if (now.message().isEmpty() || now.message().equals(PENDING)) {
      return false;
    }
    return before == null
        || before.verified() != now.verified()
        || ((before.verified() || before.position() == null)
            && !before.message().equals(now.message()));
  }

  static String neverHeld(BreakpointEntry entry, boolean usedPlatform) {
    if (!usedPlatform) {
      return "the host never loaded cldb's platform";
    }
    String none = entry.late ? "no program that ran after it was set" : "no program";
    return switch (entry.request.where()) {
      case BreakpointRequest.Line _ when entry.isOutsideKernels ->
          none + " holds this line, and cldb stops in kernels only";
      case BreakpointRequest.Line line -> none + " holds the text of " + line.source().name();
      case BreakpointRequest.Function function ->
          none + " holds a function '" + function.name() + "'";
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
    return "The breakpoint %s cannot be hit%s: %s%s"
            .formatted(
                where,
                breakpoint.verified() ? " in one of its programs" : "",
                breakpoint.message(),
                breakpoint.message().endsWith("?") ? "" : ".")
        + "\n";
  }
}
