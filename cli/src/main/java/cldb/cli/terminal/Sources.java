package cldb.cli.terminal;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.frontend.source.SourceFile;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds sources by the short names that users type, and reads their lines. */
final class Sources {
  /** How deep under the current folder a file is looked for, before any program is built. */
  private static final int SEARCH_DEPTH = 4;

  private final Session session;
  private final Optional<Path> loneSource;
  private final Map<Source, SourceFile> texts = new HashMap<>();

  Sources(Session session, Optional<Path> loneSource) {
    this.session = session;
    this.loneSource = loneSource;
  }

  /** Returns the source that a bare line number means. */
  Source current() {
    List<Source> built = session.debugger().sources();
    return session
        .frameIfStopped()
        .flatMap(CallFrame::position)
        .map(Position::source)
        .or(() -> loneSource.map(Source.File::new))
        .or(() -> built.size() == 1 ? Optional.of(built.getFirst()) : Optional.empty())
        .orElseThrow(() -> new DebugException("there is no current file; write FILE:LINE"));
  }

  Source named(String written) {
    String name = written.replaceFirst("^(['\"])(.*)\\1$", "$2");
    Path path = Path.of(name);
    if (Files.isRegularFile(path)) {
      return new Source.File(path);
    }
    List<Source> found =
        session.debugger().sources().stream()
            .filter(
                source ->
                    source.name().equals(name)
                        || (source instanceof Source.File(Path file) && file.endsWith(path)))
            .toList();
    found = found.isEmpty() ? search(path) : found;
    if (found.size() > 1) {
      throw new DebugException(
          "'"
              + name
              + "' could be "
              + String.join(" or ", found.stream().map(Sources::title).toList()));
    }
    // A host may write the file later.
    return found.isEmpty() ? new Source.File(path) : found.getFirst();
  }

  static String title(Source source) {
    return source instanceof Source.File(Path path) ? path.toString() : source.name();
  }

  SourceFile text(Source source) {
    return texts.computeIfAbsent(source, Sources::read);
  }

  /** Forgets what was read, as the user may have edited it before a new run. */
  void refresh() {
    texts.clear();
  }

  /** Returns a line with its number in front. */
  String line(Source source, int line) {
    SourceFile text = text(source);
    return line + "\t" + (line >= 1 && line <= text.lineCount() ? text.lineText(line) : "");
  }

  private static SourceFile read(Source source) {
    try {
      return switch (source) {
        case Source.Embedded embedded -> SourceFile.of(embedded.name(), embedded.text());
        case Source.File(Path path) -> SourceFile.read(path);
      };
    } catch (IOException e) {
      throw new DebugException("cannot read " + title(source) + ": " + FileErrors.reason(e), e);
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
