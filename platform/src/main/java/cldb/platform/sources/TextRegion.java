package cldb.platform.sources;

import cldb.frontend.source.FilePlace;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.sources.strings.Passage;
import java.nio.file.Path;
import java.util.Optional;

/** A part of the built text that a file holds. */
sealed interface TextRegion {
  Path file();

  Optional<FilePlace> placeOf(Span span);

  /** Whether a line of the file is part of it. */
  default boolean covers(int line) {
    return true;
  }

  /** The whole file, whose lines are {@code shift} lines later in the build. */
  record Lines(Path file, SourceFile text, SourceFile built, int shift) implements TextRegion {
    @Override
    public Optional<FilePlace> placeOf(Span span) {
      int line = span.line() - shift;
      if (!span.file().equals(built) || line < 1 || line > text.lineCount()) {
        return Optional.empty();
      }
      return Optional.of(place(file, line, span.columnIn(text.lineText(line)), false))
          .filter(place -> place.column() > 0);
    }
  }

  /** All that {@code #line} directives attribute to this name. */
  record Marked(Path file, SourceFile text, String name) implements TextRegion {
    @Override
    public Optional<FilePlace> placeOf(Span span) {
      int line =
          span.marker() != null && span.presumedFile().equals(name) ? span.presumedLine() : 0;
      if (line < 1 || line > text.lineCount()) {
        return Optional.empty();
      }
      String own = text.lineText(line);
      int column = span.columnIn(own);
      int indented = own.length() - own.stripLeading().length() + 1;
      return Optional.of(place(file, line, column == 0 ? indented : column, false));
    }
  }

  /** What the file's strings spell. */
  record Spelt(Path file, SourceFile text, SourceFile built, Passage passage)
      implements TextRegion {
    @Override
    public Optional<FilePlace> placeOf(Span span) {
      int offset = span.file().equals(built) ? passage.fileOffset(span.start()).orElse(-1) : -1;
      if (offset < 0) {
        return Optional.empty();
      }
      int line = text.lineAt(offset);
      return Optional.of(place(file, line, offset - text.lineStart(line) + 1, true));
    }

    @Override
    public boolean covers(int line) {
      return line >= 1
          && line <= text.lineCount()
          && passage.touches(
              text.lineStart(line), text.lineStart(line) + text.lineText(line).length());
    }
  }

  private static FilePlace place(Path file, int line, int column, boolean isInString) {
    return new FilePlace(ProgramFiles.nameOf(file), file, line, column, isInString);
  }
}
