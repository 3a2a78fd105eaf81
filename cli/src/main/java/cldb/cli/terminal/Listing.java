package cldb.cli.terminal;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.debugger.console.Locations;
import java.util.ArrayList;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code list}: ten lines at a time, going on from where the last ones ended. */
final class Listing {
  private static final int LINES = 10;

  private record Page(Source source, int first, int last) {}

  private final Session session;
  private final Sources sources;
  private final Locations locations;
  private @Nullable Page shown;

  Listing(Session session, Sources sources, Locations locations) {
    this.session = session;
    this.sources = sources;
    this.locations = locations;
  }

  Verb verb() {
    return Verb.of("list [LOCATION[,LAST] | -]", "l", "Show source lines", this::list).repeating();
  }

  /** Makes the next listing surround the selected frame's line. */
  void reset() {
    shown = null;
  }

  private void list(String rest) {
    Page page = choose(rest);
    String text = sources.text(page.source).text();
    int lineCount = sources.text(page.source).lineCount() - (text.endsWith("\n") ? 1 : 0);
    if (page.first > lineCount || page.last < 1) {
      throw new DebugException(page.source.name() + " has the lines 1 to " + lineCount);
    }
    shown = new Page(page.source, Math.max(1, page.first), Math.min(page.last, lineCount));
    Optional<Position> here = position().filter(at -> at.source().equals(page.source));
    for (int line = shown.first; line <= shown.last; line++) {
      boolean isHere = here.isPresent() && here.get().line() == line;
      session.say((isHere ? "> " : "  ") + sources.line(page.source, line));
    }
  }

  private Page choose(String rest) {
    if (shown != null && rest.isEmpty()) {
      return new Page(shown.source, shown.last + 1, shown.last + LINES);
    }
    if (shown != null && rest.equals("-")) {
      return new Page(shown.source, shown.first - LINES, shown.first - 1);
    }
    if (rest.isEmpty() || rest.equals("-")) {
      return around(
          locations.currentSource(session.frameIfStopped()),
          position().map(Position::line).orElse(1));
    }
    String[] parts = rest.split("\\s*,\\s*", 2);
    BreakpointRequest.Line at =
        switch (locations.parse(parts[0], session.frameIfStopped())) {
          case BreakpointRequest.Line line -> line;
          default -> definitionOf(parts[0]);
        };
    return parts.length == 1
        ? around(at.source(), at.line())
        : new Page(at.source(), at.line(), Verbs.number(parts[1], at.line() + LINES - 1));
  }

  /** Goes by the text, so that it works before anything is built. */
  private BreakpointRequest.Line definitionOf(String function) {
    Pattern heading = Pattern.compile("\\b" + Pattern.quote(function) + "\\s*\\([^;{}]*\\)\\s*\\{");
    var candidates = new ArrayList<>(session.debugger().sources());
    if (candidates.isEmpty()) {
      candidates.add(locations.currentSource(session.frameIfStopped()));
    }
    for (Source source : candidates) {
      for (Matcher found = heading.matcher(sources.text(source).text()); found.find(); ) {
        int line = sources.text(source).lineAt(found.start());
        if (!sources.text(source).lineText(line).matches("\\s*(if|while|for|switch)\\b.*")) {
          return new BreakpointRequest.Line(source, line + LINES / 2 - 1, 0);
        }
      }
    }
    throw new DebugException("no source so far defines '" + function + "'");
  }

  private Optional<Position> position() {
    return session.frameIfStopped().flatMap(CallFrame::position);
  }

  private static Page around(Source source, int line) {
    int first = Math.max(1, line - LINES / 2);
    return new Page(source, first, first + LINES - 1);
  }
}
