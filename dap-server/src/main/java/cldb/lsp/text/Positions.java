package cldb.lsp.text;

import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Between offsets and the protocol's positions, which count from 0, in UTF-16 units. */
public final class Positions {
  private Positions() {}

  /** A position beyond its line is the line's end, and one beyond the text is the text's. */
  public static int offset(SourceFile file, Position position) {
    if (position.getLine() >= file.lineCount()) {
      return file.text().length();
    }
    int line = Math.max(0, position.getLine()) + 1;
    return file.lineStart(line)
        + Math.clamp(position.getCharacter(), 0, file.lineText(line).length());
  }

  public static Position position(SourceFile file, int offset) {
    int line = file.lineAt(offset);
    return new Position(line - 1, offset - file.lineStart(line));
  }

  public static Range range(SourceFile file, int start, int end) {
    return new Range(position(file, start), position(file, end));
  }

  public static Range range(Span span) {
    return range(span.file(), span.start(), span.end());
  }
}
