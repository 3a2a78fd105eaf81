package cldb.lsp.launch;

import cldb.frontend.index.Meaning;
import cldb.frontend.index.Mention;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.lsp.project.BuildSettings;
import cldb.lsp.project.Documents;
import cldb.lsp.project.Project;
import cldb.lsp.project.SourceUnit;
import cldb.lsp.text.LenientJson;
import cldb.platform.launchfile.LaunchNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A launch file as far as it is typed, with what its program allows in it.
 *
 * @param kernel null until the file and the program say which it is
 * @param kernels the names of the program's
 */
record TypedLaunchFile(
    SourceFile file,
    Path directory,
    LenientJson json,
    LaunchNames.Slot root,
    @Nullable FunctionDefinition kernel,
    List<String> kernels) {
  /** Empty for other JSON, such as an editor's own {@code launch.json}. */
  static Optional<TypedLaunchFile> of(Project project, Path path) {
    SourceFile file = project.documents().read(path).orElse(null);
    LenientJson json = LenientJson.parse(file == null ? "" : file.text());
    boolean isLaunch =
        path.toString().endsWith(Documents.LAUNCH_FILE_SUFFIX)
            || (json.get("source").isPresent() && json.get("globalSize").isPresent());
    if (file == null || !isLaunch) {
      return Optional.empty();
    }
    Path directory = BuildSettings.directoryOf(path);
    List<BuildSettings> builds = BuildSettings.describedBy(json, directory, path.toString());
    List<SourceUnit> units =
        builds.stream().flatMap(build -> project.analyze(build).stream()).toList();
    List<FunctionDefinition> kernels = new ArrayList<>();
    List<Variable> variables = new ArrayList<>();
    for (Meaning meaning :
        units.stream()
            .flatMap(SourceUnit::declarations)
            .map(Mention::meaning)
            .distinct()
            .toList()) {
      if (meaning instanceof Meaning.OfFunction(FunctionDefinition it)
          && it.isKernel()
          && it.isDefined()) {
        kernels.add(it);
      } else if (meaning instanceof Meaning.OfVariable(Variable it)) {
        variables.add(it);
      }
    }
    String wanted = json.string("kernel").map(LenientJson::text).orElse(null);
    FunctionDefinition kernel =
        kernels.stream()
            .filter(it -> wanted == null ? kernels.size() == 1 : it.name().equals(wanted))
            .findFirst()
            .orElse(null);
    // An error in the program may hide any declaration.
    boolean isWhole =
        !units.isEmpty()
            && units.size() == builds.size()
            && units.stream()
                .flatMap(unit -> unit.analysis().diagnostics().stream())
                .noneMatch(cldb.frontend.source.Diagnostic::isError);
    List<String> buffers =
        Stream.of("kernelArgs", "buffers")
            .flatMap(key -> json.get(key).stream())
            .flatMap(object -> object.members().stream())
            .map(member -> member.key().text())
            .toList();
    List<String> names = kernels.stream().map(FunctionDefinition::name).toList();
    return Optional.of(
        new TypedLaunchFile(
            file,
            directory,
            json,
            new LaunchNames(buffers).root(names, kernel, variables, isWhole),
            kernel,
            names));
  }

  /** A string's text without its quotes, or a bare word. */
  Span inside(LenientJson word) {
    if (word.kind() != LenientJson.Kind.STRING) {
      return new Span(file, word.start(), word.end());
    }
    boolean isClosed = word.end() > word.start() + 1 && file.text().charAt(word.end() - 1) == '"';
    return new Span(file, word.start() + 1, word.end() - (isClosed ? 1 : 0));
  }
}
