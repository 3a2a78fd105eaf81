package cldb.debugger.source;

import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.Optional;

/** A part of the built text that a file holds. */
sealed interface Region {
  Source.File source();

  /** The file as it was when it was matched. */
  SourceFile text();

  /** The file's line for a span, or 0 when the span is not in this region. */
  int lineOf(Span span);

  /** Lines {@code first} to {@code last} of the file are {@code shift} lines later in the build. */
  record Lines(
      Source.File source, SourceFile text, SourceFile built, int first, int last, int shift)
      implements Region {
    @Override
    public int lineOf(Span span) {
      int line = span.line() - shift;
      return span.file().equals(built) && line >= first && line <= last ? line : 0;
    }
  }

  /** All that {@code #line} directives attribute to this name. */
  record Marked(Source.File source, SourceFile text, String name) implements Region {
    @Override
    public int lineOf(Span span) {
      return span.marker() != null && span.presumedFile().equals(name) ? span.presumedLine() : 0;
    }
  }

  default Optional<Position> positionOf(Span span) {
    int line = lineOf(span);
    if (line < 1 || line > text().lineCount()) {
      return Optional.empty();
    }
    String own = text().lineText(line);
    String built = span.file().lineText(span.line());
    int start = built.indexOf(own.strip());
    if (start < 0) {
      int column = span.column() - indentOf(built) + indentOf(own);
      return Optional.of(new Position(source(), line, Math.max(1, column)));
    }
    // Strings joined with no line end share a line, of which only a part is this file's.
    int offset = span.column() - 1 - start;
    boolean inside = offset >= 0 && offset < own.strip().length();
    return inside || this instanceof Marked
        ? Optional.of(new Position(source(), line, indentOf(own) + (inside ? offset : 0) + 1))
        : Optional.empty();
  }

  private static int indentOf(String line) {
    return line.length() - line.stripLeading().length();
  }
}
