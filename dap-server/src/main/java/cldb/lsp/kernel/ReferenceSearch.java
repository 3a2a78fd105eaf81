package cldb.lsp.kernel;

import cldb.lsp.project.Project;
import cldb.lsp.text.Positions;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;

/** Lists the places at which something is named. */
public final class ReferenceSearch {
  private ReferenceSearch() {}

  /** In the whole workspace. */
  public static List<Location> to(
      Project project, Path file, Position position, boolean withDeclarations) {
    return NameAtCursor.at(project, file, position).stream()
        .flatMap(target -> Occurrences.inProject(target, project).all().stream())
        .filter(occurrence -> withDeclarations || !occurrence.declares())
        .flatMap(occurrence -> project.documents().locationOf(occurrence.span()).stream())
        .toList();
  }

  /** In the file itself. */
  public static List<DocumentHighlight> highlights(Project project, Path file, Position position) {
    return NameAtCursor.at(project, file, position).stream()
        .flatMap(target -> Occurrences.inOwnUnit(target).all().stream())
        .map(Occurrences.Occurrence::span)
        .filter(span -> file.equals(span.file().path().orElse(null)))
        .map(span -> new DocumentHighlight(Positions.range(span)))
        .toList();
  }
}
