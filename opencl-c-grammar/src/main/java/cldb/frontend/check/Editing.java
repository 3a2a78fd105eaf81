package cldb.frontend.check;

import cldb.frontend.index.SourceIndex;
import cldb.frontend.source.Span;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Asks the checker to serve an editor: to note each name, and to go on after any error.
 *
 * @param unsaved texts that stand in for files, by absolute path
 * @param isUnwanted asked before each declaration; true ends the work with a {@link
 *     java.util.concurrent.CancellationException}
 * @param isSought a function's statements are checked only if one of their tokens passes this
 * @param cursor where only the surroundings of one place are wanted
 */
public record Editing(
    SourceIndex index,
    Map<Path, String> unsaved,
    BooleanSupplier isUnwanted,
    Predicate<String> isSought,
    @Nullable Cursor cursor) {
  /** Asks for all of a source. */
  public Editing(Map<Path, String> unsaved, BooleanSupplier isUnwanted) {
    this(new SourceIndex(), unsaved, isUnwanted, _ -> true, null);
  }

  /** Passes over the statements of each function that has none of these names. */
  public Editing seeking(Set<String> names) {
    return new Editing(index, unsaved, isUnwanted, names::contains, null);
  }

  /** Passes over the statements of every function but the cursor's. */
  public Editing around(Cursor place) {
    return new Editing(index, unsaved, isUnwanted, _ -> false, place);
  }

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
