package cldb.lsp.kernel;

import cldb.frontend.index.Meaning;
import cldb.frontend.index.Mention;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Predeclared;
import cldb.lsp.project.Project;
import cldb.lsp.project.SourceUnit;
import cldb.lsp.text.Positions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Gives something another name everywhere, or says why that would change the program. */
public final class Renames {
  private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_$][\\p{L}\\d_$]*");

  private Renames() {}

  /** The word that would be renamed. */
  public static Range prepare(Project project, Path file, Position position) {
    return Positions.range(target(project, file, position).word());
  }

  /** Throws a {@link ResponseErrorException} with the reason, where it cannot be done safely. */
  public static WorkspaceEdit rename(Project project, Path file, Position position, String name) {
    NameAtCursor target = target(project, file, position);
    String old = target.meaning().name();
    if (name.equals(old)) {
      return new WorkspaceEdit(Map.of());
    }
    boolean isMember = target.meaning() instanceof Meaning.OfMember;
    if (!IDENTIFIER.matcher(name).matches() || Completions.KEYWORDS.contains(name)) {
      throw refusal("'" + name + "' cannot be a name in OpenCL C");
    }
    if (!isMember && Predeclared.NAMES.containsKey(name)) {
      throw refusal("'" + name + "' is a name of OpenCL C's own");
    }
    Occurrences occurrences =
        Occurrences.toRename(
            target,
            name,
            project,
            (soFar, unit) -> {
              requireFree(name, target, unit);
              requireOwnWords(old, soFar);
            });
    Map<String, List<TextEdit>> edits = new LinkedHashMap<>();
    for (Occurrences.Occurrence occurrence : occurrences.all()) {
      Location place = project.documents().locationOf(occurrence.span()).orElseThrow();
      edits
          .computeIfAbsent(place.getUri(), _ -> new ArrayList<>())
          .add(new TextEdit(place.getRange(), name));
    }
    return new WorkspaceEdit(edits);
  }

  private static NameAtCursor target(Project project, Path file, Position position) {
    NameAtCursor target =
        NameAtCursor.at(project, file, position)
            .orElseThrow(() -> refusal("there is no declared name here"));
    List<Mention> declarations = target.names().declarationsOf(target.meaning());
    String name = "'" + target.meaning().name() + "'";
    if (declarations.isEmpty()) {
      throw refusal(name + " is not declared in the program");
    }
    if (declarations.stream().anyMatch(it -> it.span().file().path().isEmpty())) {
      throw refusal(name + " is defined by the build options");
    }
    return target;
  }

  private static void requireOwnWords(String old, Occurrences occurrences) {
    occurrences
        .unwritten()
        .ifPresent(
            at -> {
              throw refusal(
                  "'"
                      + old
                      + "' is also made by a macro at "
                      + at
                      + ", where it cannot be renamed");
            });
    occurrences
        .shared()
        .ifPresent(
            at -> {
              throw refusal("'" + old + "' at " + at + " is also used for something else");
            });
  }

  private static void requireFree(String name, NameAtCursor target, SourceUnit unit) {
    Set<@Nullable Span> users = new HashSet<>();
    unit.mentionsOf(target.meaning().name()).forEach(mention -> users.add(mention.within()));
    Mention declaration = target.names().declarationsOf(target.meaning()).getFirst();
    // A macro may declare it in many functions.
    Set<@Nullable Span> owners = new HashSet<>();
    unit.mentionsOf(target.meaning().name()).stream()
        .filter(mention -> mention.place().start() == declaration.place().start())
        .filter(mention -> mention.place().file().path().equals(declaration.place().file().path()))
        .forEach(mention -> owners.add(mention.within()));
    for (Mention other : unit.mentionsOf(name)) {
      boolean clashes =
          switch (other.meaning()) {
            case Meaning.OfMacro _ -> true;
            case Meaning _ when target.meaning() instanceof Meaning.OfMacro -> true;
            case Meaning.OfMember member ->
                target.meaning() instanceof Meaning.OfMember own && own.owner() == member.owner();
            case Meaning.OfSwizzle _ -> false;
            case Meaning _ when target.meaning() instanceof Meaning.OfMember -> false;
            case Meaning _ when declaration.isInFunction() -> owners.contains(other.within());
            case Meaning.OfBuiltin _ -> true;
            default -> !other.isInFunction() || users.contains(other.within());
          };
      if (clashes) {
        throw refusal("'" + name + "' is already in use at " + other.place());
      }
    }
  }

  private static ResponseErrorException refusal(String reason) {
    return new ResponseErrorException(
        new ResponseError(ResponseErrorCode.RequestFailed, reason, null));
  }
}
