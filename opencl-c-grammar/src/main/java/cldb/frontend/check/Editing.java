package cldb.frontend.check;

import cldb.frontend.index.SourceIndex;
import cldb.frontend.source.Span;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks the checker to serve an editor: to note each name, and to go on after any error.
 *
 * @param unsaved texts that stand in for files, by absolute path
 * @param cursor where only the surroundings of one place are wanted
 */
public record Editing(SourceIndex index, Map<Path, String> unsaved, @Nullable Cursor cursor) {
  /** A place in the last statement of a file. Nothing after that file is read. */
  public record Cursor(Path file, int offset) {
    boolean isIn(Span span) {
      return file.equals(span.file().path().orElse(null));
    }

    boolean isAtEndOfFile(Span span) {
      return span.end() == span.file().text().length() && isIn(span);
    }
  }
}
