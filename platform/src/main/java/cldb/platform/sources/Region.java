package cldb.platform.sources;

import cldb.frontend.source.FilePlace;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.nio.file.Path;
import java.util.Optional;

/** A part of the built text that a file holds. */
sealed interface Region {
  Path file();

  /** The file as it was when it was matched. */
  SourceFile text();

  /** The file's line for a span, or 0 when the span is not in this region. */
  int lineOf(Span span);

  /** Lines {@code first} to {@code last} of the file are {@code shift} lines later in the build. */
  record Lines(Path file, SourceFile text, SourceFile built, int first, int last, int shift)
      implements Region {
    @Override
    public int lineOf(Span span) {
      int line = span.line() - shift;
      return span.file().equals(built) && line >= first && line <= last ? line : 0;
    }
  }

  /** All that {@code #line} directives attribute to this name. */
  record Marked(Path file, SourceFile text, String name) implements Region {
    @Override
    public int lineOf(Span span) {
      return span.marker() != null && span.presumedFile().equals(name) ? span.presumedLine() : 0;
    }
  }

  default Optional<FilePlace> placeOf(Span span) {
    int line = lineOf(span);
    if (line < 1 || line > text().lineCount()) {
      return Optional.empty();
    }
    String own = text().lineText(line);
    int column = span.columnIn(own);
    if (column == 0 && this instanceof Marked) {
      column = own.length() - own.stripLeading().length() + 1;
    }
    return column == 0
        ? Optional.empty()
        : Optional.of(new FilePlace(ProgramFiles.nameOf(file()), file(), line, column));
  }
}
