package cldb.platform.report;

import cldb.engine.fault.Fault;
import cldb.frontend.source.Span;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was reported. It holds no source text, so a program that the host has released can
 * go.
 *
 * @param places the place itself and then its callers; none for a problem with an API call
 */
record Finding(
    String kind, boolean isError, String message, List<Place> places, @Nullable Place related) {

  /** Where something happened; {@code label} is a function's name or a note. */
  record Place(
      String label, String name, @Nullable Path file, int line, int column, int endColumn) {
    static Place of(String label, Span span) {
      var place = span.place();
      int width = span.endLine() == span.line() ? span.endColumn() - span.column() : 1;
      return new Place(
          label, place.name(), place.path(), place.line(), place.column(), place.column() + width);
    }

    @Override
    public String toString() {
      return name + ":" + line + ":" + column;
    }
  }

  static Finding of(Fault fault, String who) {
    Fault.Related related = fault.related();
    return new Finding(
        fault.kind().id(),
        true,
        fault.message() + " (" + who + ")",
        fault.stack().stream().map(caller -> Place.of(caller.function(), caller.span())).toList(),
        related == null ? null : Place.of(related.message(), related.span()));
  }
}
