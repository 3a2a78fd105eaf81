package cldb.debugger.console;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Position;
import cldb.debugger.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads places as gdb writes them: LINE, FILE:LINE[:COLUMN], +N, -N, a function, or nothing.
 *
 * @param loneSource what a bare line number means before a lone kernel has started
 */
public record Locations(Debugger debugger, Optional<Path> loneSource) {
  private static final Pattern LINE =
      Pattern.compile("(?:(.*?\\D.*?):)?(\\d{1,9})(?::(\\d{1,9}))?");

  /** How deep under the current folder a file is looked for, if no built program holds it. */
  private static final int SEARCH_DEPTH = 4;

  /** A location or an expression, and what follows its {@code if}, which may be blank. */
  public record Conditional(String subject, String condition) {
    public static Conditional parse(String text) {
      String[] parts = text.split("(^|\\s+)if(\\s+|(?=[(@!]))", 2);
      return new Conditional(parts[0], parts.length > 1 ? parts[1] : "");
    }
  }

  /** {@code selected} is empty unless the target is stopped. */
  public BreakpointRequest.Where parse(String text, Optional<CallFrame> selected) {
    if (text.matches("([+-]\\d{1,9})?")) {
      Position here =
          selected
              .flatMap(CallFrame::position)
              .orElseThrow(() -> new DebugException("name a line"));
      int shift = text.isEmpty() ? 0 : Integer.parseInt(text);
      return new BreakpointRequest.Line(here.source(), Math.max(1, here.line() + shift), 0);
    }
    Matcher line = LINE.matcher(text);
    if (line.matches()) {
      return new BreakpointRequest.Line(
          line.group(1) == null ? currentSource(selected) : sourceNamed(line.group(1)),
          Integer.parseInt(line.group(2)),
          line.group(3) == null ? 0 : Integer.parseInt(line.group(3)));
    }
    if (text.matches("(.*:)?[A-Za-z_]\\w*")) {
      return new BreakpointRequest.Function(text.substring(text.lastIndexOf(':') + 1));
    }
    throw new DebugException("'" + text + "' is not a place; write LINE, FILE:LINE or a function");
  }

  /** The source that a bare line number means. */
  public Source currentSource(Optional<CallFrame> selected) {
    List<Source> built = debugger.sources();
    return selected
        .flatMap(CallFrame::position)
        .map(Position::source)
        .or(() -> loneSource.map(Source.File::new))
        .or(() -> built.size() == 1 ? Optional.of(built.getFirst()) : Optional.empty())
        .orElseThrow(() -> new DebugException("there is no current file; write FILE:LINE"));
  }

  private Source sourceNamed(String written) {
    String name = written.replaceFirst("^(['\"])(.*)\\1$", "$2");
    Path path = pathOf(name);
    if (Files.isRegularFile(path)) {
      return new Source.File(path);
    }
    List<Source> found =
        debugger.sources().stream()
            .filter(
                source ->
                    source.name().equals(name)
                        || (source instanceof Source.File(Path file) && file.endsWith(path)))
            .toList();
    found = found.isEmpty() ? search(path) : found;
    if (found.size() > 1) {
      List<String> titles = found.stream().map(Source::title).toList();
      throw new DebugException("'" + name + "' could be " + String.join(" or ", titles));
    }
    // A host may write the file later.
    return found.isEmpty() ? new Source.File(path) : found.getFirst();
  }

  private static Path pathOf(String name) {
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new DebugException("'" + name + "' is not a path", e);
    }
  }

  private List<Source> search(Path name) {
    Path root = loneSource.map(Path::getParent).orElse(Path.of(""));
    try (Stream<Path> files = Files.find(root, SEARCH_DEPTH, (path, _) -> path.endsWith(name))) {
      return files.<Source>map(Source.File::new).toList();
    } catch (IOException | UncheckedIOException _) {
      return List.of();
    }
  }
}
