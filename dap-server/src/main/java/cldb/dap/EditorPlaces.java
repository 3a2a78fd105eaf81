package cldb.dap;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Router;
import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Position;
import cldb.debugger.Source;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates sources, lines and columns between the debugger and the editor's conventions. */
final class EditorPlaces {
  /** How nvim-dap names text with no file: its session's number, and the source reference. */
  private static final Pattern NEOVIM_BUFFER = Pattern.compile("dap-src://\\d+/(\\d{1,9})(/.*)?");

  private final Debugger debugger;
  private final EditorClient client;

  EditorPlaces(Debugger debugger, EditorClient client) {
    this.debugger = debugger;
    this.client = client;
  }

  Source fromEditor(org.eclipse.lsp4j.debug.@Nullable Source given) {
    var source = Router.required(given, "source");
    Integer reference = source.getSourceReference();
    if (reference != null && reference > 0) {
      return embedded(reference);
    }
    String path = Router.required(source.getPath(), "source.path");
    Matcher buffer = NEOVIM_BUFFER.matcher(path);
    return buffer.matches()
        ? embedded(Integer.parseInt(buffer.group(1)))
        : new Source.File(Router.path(path));
  }

  Source.Embedded embedded(int reference) {
    for (Source source : debugger.sources()) {
      if (source instanceof Source.Embedded embedded && embedded.id() == reference) {
        return embedded;
      }
    }
    throw new DebugException("no program has the source numbered " + reference);
  }

  org.eclipse.lsp4j.debug.Source toEditor(Source source) {
    var shown = new org.eclipse.lsp4j.debug.Source();
    shown.setName(source.name());
    switch (source) {
      case Source.File(Path path) ->
          shown.setPath(
              "uri".equals(client.abilities().getPathFormat())
                  ? path.toUri().toString()
                  : path.toString());
      case Source.Embedded embedded -> {
        shown.setSourceReference(embedded.id());
        shown.setOrigin("built by the host");
      }
    }
    return shown;
  }

  org.eclipse.lsp4j.debug.Breakpoint toEditor(Breakpoint breakpoint) {
    var shown = new org.eclipse.lsp4j.debug.Breakpoint();
    shown.setId(breakpoint.id());
    shown.setVerified(breakpoint.verified());
    shown.setMessage(breakpoint.message().isEmpty() ? null : breakpoint.message());
    Position position = breakpoint.position();
    if (position != null) {
      shown.setSource(toEditor(position.source()));
      shown.setLine(lineToEditor(position.line()));
      if (breakpoint.request().where() instanceof BreakpointRequest.Line line
          && line.column() > 0) {
        shown.setColumn(columnToEditor(position.column()));
      }
    } else if (breakpoint.request().where() instanceof BreakpointRequest.Line line) {
      shown.setLine(lineToEditor(line.line()));
    }
    return shown;
  }

  int lineToEditor(int line) {
    return line - shift(client.abilities().getLinesStartAt1());
  }

  int lineFromEditor(int line) {
    return line + shift(client.abilities().getLinesStartAt1());
  }

  int columnToEditor(int column) {
    return column - shift(client.abilities().getColumnsStartAt1());
  }

  int columnFromEditor(int column) {
    return column + shift(client.abilities().getColumnsStartAt1());
  }

  private static int shift(@Nullable Boolean startsAt1) {
    return Boolean.FALSE.equals(startsAt1) ? 1 : 0;
  }
}
