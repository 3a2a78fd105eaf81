package cldb.cli.terminal;

import cldb.debugger.DebugException;
import cldb.debugger.Source;
import cldb.frontend.source.SourceFile;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads the lines of sources. */
final class Sources {
  private final Map<Source, SourceFile> texts = new HashMap<>();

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
      throw new DebugException("cannot read " + source.title() + ": " + FileErrors.reason(e), e);
    }
  }
}
