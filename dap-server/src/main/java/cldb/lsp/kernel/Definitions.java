package cldb.lsp.kernel;

import cldb.frontend.index.Mention;
import cldb.frontend.source.Span;
import cldb.lsp.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;

/** Leads from a name to where it is defined, and from an include to its header. */
public final class Definitions {
  private Definitions() {}

  /** The one place with the body or the value. */
  public static List<Location> of(Project project, Path file, Position position) {
    return header(project, file, position)
        .or(
            () ->
                NameAtCursor.at(project, file, position)
                    .flatMap(target -> target.names().definitionOf(target.meaning()))
                    .map(Mention::place))
        .flatMap(project.documents()::locationOf)
        .stream()
        .toList();
  }

  /** Every declaration, prototypes included. */
  public static List<Location> declarations(Project project, Path file, Position position) {
    return NameAtCursor.at(project, file, position).stream()
        .flatMap(target -> target.names().declarationsOf(target.meaning()).stream())
        .flatMap(mention -> project.documents().locationOf(mention.place()).stream())
        .distinct()
        .toList();
  }

  private static Optional<Span> header(Project project, Path file, Position position) {
    return project.unitOf(file).stream()
        .flatMap(unit -> unit.analysis().index().includes().stream())
        .filter(include -> file.equals(include.span().file().path().orElse(null)))
        .filter(include -> include.span().line() == position.getLine() + 1)
        .map(include -> new Span(include.header(), 0, 0))
        .findFirst();
  }
}
