package cldb.cli.terminal;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads places as gdb writes them: LINE, FILE:LINE[:COLUMN], +N, -N, a function, or nothing. */
record Locations(Session session, Sources sources) {
  private static final Pattern LINE =
      Pattern.compile("(?:(.*?\\D.*?):)?(\\d{1,9})(?::(\\d{1,9}))?");

  BreakpointRequest.Where parse(String text) {
    if (text.matches("([+-]\\d{1,9})?")) {
      Position here =
          session.frame().position().orElseThrow(() -> new DebugException("name a line"));
      int shift = text.isEmpty() ? 0 : Integer.parseInt(text);
      return new BreakpointRequest.Line(here.source(), Math.max(1, here.line() + shift), 0);
    }
    Matcher line = LINE.matcher(text);
    if (line.matches()) {
      return new BreakpointRequest.Line(
          line.group(1) == null ? sources.current() : sources.named(line.group(1)),
          Integer.parseInt(line.group(2)),
          line.group(3) == null ? 0 : Integer.parseInt(line.group(3)));
    }
    if (text.matches("(.*:)?[A-Za-z_]\\w*")) {
      return new BreakpointRequest.Function(text.substring(text.lastIndexOf(':') + 1));
    }
    throw new DebugException("'" + text + "' is not a place; write LINE, FILE:LINE or a function");
  }
}
