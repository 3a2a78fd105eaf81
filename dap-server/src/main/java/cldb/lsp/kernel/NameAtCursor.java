package cldb.lsp.kernel;

import cldb.frontend.index.Meaning;
import cldb.frontend.index.Mention;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.types.VectorType;
import cldb.lsp.project.Project;
import cldb.lsp.project.SourceUnit;
import cldb.lsp.text.Positions;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.lsp4j.Position;

/** The word at a cursor, what it means, and the unit that says so. */
record NameAtCursor(Span word, Meaning meaning, Names names) {
  static Optional<NameAtCursor> at(Project project, Path file, Position position) {
    SourceUnit unit = project.unitOf(file).orElse(null);
    SourceFile text = unit == null ? null : unit.file(file).orElse(null);
    if (unit == null || text == null) {
      return Optional.empty();
    }
    Cursor cursor = new Cursor(project, unit.code(text), Positions.offset(text, position));
    Span word = cursor.word();
    if (word.text().isEmpty()) {
      return Optional.empty();
    }
    Names names = new Names(unit);
    return names
        .meaningOf(word)
        .or(() -> member(cursor, unit))
        .map(meaning -> new NameAtCursor(word, meaning, names));
  }

  /** A member in a statement with an error, by the type of what stands before it. */
  private static Optional<Meaning> member(Cursor cursor, SourceUnit unit) {
    String name = cursor.word().text();
    return cursor
        .receiver()
        .flatMap(receiver -> cursor.lookAround((around, _) -> around.typeOf(receiver.text())))
        .flatMap(type -> type.map(Cursor::holderOf))
        .flatMap(
            holder ->
                holder instanceof VectorType vector
                    ? Optional.of(new Meaning.OfSwizzle(name, vector))
                    // The compiler has made the struct anew, so the unit's own is found by its
                    // name.
                    : unit.declarations()
                        .map(Mention::meaning)
                        .filter(
                            it ->
                                it instanceof Meaning.OfMember member
                                    && member.name().equals(name)
                                    && member.owner().toString().equals(holder.toString()))
                        .findFirst());
  }
}
