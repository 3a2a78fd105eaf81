package cldb.lsp.launch;

import cldb.frontend.source.Span;
import cldb.frontend.source.Spelling;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.lsp.project.BuildSettings;
import cldb.lsp.project.Project;
import cldb.lsp.text.FileProblem;
import cldb.lsp.text.LenientJson;
import cldb.lsp.text.Positions;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.LaunchNames;
import cldb.platform.launchfile.ProfileFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;

/** Finds every misspelt or missing name in a launch file. Values are checked when it is run. */
public final class LaunchProblems {
  private static final int MAX_PROBLEMS = 100;
  private static final Pattern PLACED = Pattern.compile(":(\\d+):(\\d+): error: (.*)");

  private final TypedLaunchFile launch;
  private final Path path;
  private final List<FileProblem> problems = new ArrayList<>();

  private LaunchProblems(TypedLaunchFile launch, Path path) {
    this.launch = launch;
    this.path = path;
  }

  /** None for JSON that is no launch file. */
  public static List<FileProblem> of(Project project, Path path) {
    return TypedLaunchFile.of(project, path)
        .map(launch -> new LaunchProblems(launch, path).find(project))
        .orElse(List.of());
  }

  private List<FileProblem> find(Project project) {
    LenientJson json = launch.json();
    checkSyntax();
    check(json, launch.root());
    Stream.concat(Stream.of(json), json.get("link").stream().flatMap(all -> all.each().stream()))
        .forEach(part -> checkSource(part, project));
    json.string("like").filter(like -> !like.text().matches("\\w*")).ifPresent(this::checkProfile);
    // A name that is misspelt is also missing, and one error is enough.
    if (problems.isEmpty()) {
      checkComplete();
    }
    return problems;
  }

  private void checkSyntax() {
    try {
      LaunchNames.requireJson(launch.file().text(), path);
    } catch (LaunchFileException e) {
      Matcher placed = PLACED.matcher(String.valueOf(e.getMessage()));
      if (placed.find()) {
        Position at =
            new Position(
                Integer.parseInt(placed.group(1)) - 1, Integer.parseInt(placed.group(2)) - 1);
        int offset = Positions.offset(launch.file(), at);
        add(new Span(launch.file(), offset, offset), placed.group(3));
      }
    }
  }

  private void check(LenientJson value, LaunchNames.Slot slot) {
    LaunchNames.Words words = slot.words();
    if (value.kind() == LenientJson.Kind.STRING && words != null) {
      if (!words.known().contains(value.text()) && !words.alsoAccepted().test(value.text())) {
        addUnknown(value, words.noun(), words.known());
      }
    } else if (value.kind() == LenientJson.Kind.ARRAY) {
      LaunchNames.Slot element = slot.element();
      value.elements().forEach(each -> check(each, element));
    } else if (value.kind() == LenientJson.Kind.OBJECT && slot.keys() != null) {
      LaunchNames.Keys keys = slot.keys().get();
      for (LenientJson.Member member : value.members()) {
        LaunchNames.Slot inner = keys.slotOf(member.key().text());
        if (inner == null) {
          addUnknown(member.key(), keys.noun(), keys.known().keySet());
        } else if (member.value() != null) {
          check(member.value(), inner);
        }
      }
    }
  }

  private void checkSource(LenientJson part, Project project) {
    LenientJson name = part.string("source").orElse(null);
    Optional<Path> source =
        BuildSettings.of(part, launch.directory(), "", "").map(BuildSettings::source);
    if (name != null && source.flatMap(project.documents()::read).isEmpty()) {
      String written = name.text();
      String folder = written.substring(0, written.replace('\\', '/').lastIndexOf('/') + 1);
      String[] beside =
          source.map(file -> file.resolveSibling("").toFile().list()).orElse(new String[0]);
      List<String> candidates = Stream.of(beside).map(file -> folder + file).toList();
      add(launch.inside(name), "cannot read " + written + Spelling.suggestion(written, candidates));
    }
  }

  private void checkProfile(LenientJson path) {
    try {
      ProfileFile.choose(path.text(), launch.directory());
    } catch (LaunchFileException e) {
      problems.add(
          new FileProblem(
              this.path,
              FileProblem.error(
                  Positions.range(launch.inside(path)), String.valueOf(e.getMessage())),
              null));
    }
  }

  private void checkComplete() {
    LenientJson json = launch.json();
    Span opening = new Span(launch.file(), json.start(), json.start() + 1);
    for (String required : List.of("source", "globalSize")) {
      if (json.get(required).isEmpty()) {
        add(opening, "\"" + required + "\" is missing");
      }
    }
    FunctionDefinition kernel = launch.kernel();
    if (kernel == null) {
      if (json.get("kernel").isEmpty() && launch.kernels().size() > 1) {
        add(
            opening,
            "\"kernel\" is missing; the source has " + String.join(", ", launch.kernels()));
      }
      return;
    }
    List<String> missing =
        kernel.parameters().stream()
            .map(Variable::name)
            .filter(
                name -> json.get("kernelArgs").flatMap(arguments -> arguments.get(name)).isEmpty())
            .toList();
    if (!missing.isEmpty()) {
      Span at =
          json.members().stream()
              .map(LenientJson.Member::key)
              .filter(key -> key.text().equals("kernelArgs"))
              .findFirst()
              .map(launch::inside)
              .orElse(opening);
      add(at, "kernel '" + kernel.name() + "' needs a value for " + String.join(", ", missing));
    }
  }

  private void addUnknown(LenientJson word, String noun, Collection<String> known) {
    if (problems.size() < MAX_PROBLEMS) {
      add(launch.inside(word), LaunchNames.unknown(noun, word.text(), known));
    }
  }

  private void add(Span at, String message) {
    FileProblem.Fix fix =
        FileProblem.suggestionIn(message)
            .map(meant -> FileProblem.Fix.replacing(at, meant))
            .orElse(null);
    problems.add(new FileProblem(path, FileProblem.error(Positions.range(at), message), fix));
  }
}
