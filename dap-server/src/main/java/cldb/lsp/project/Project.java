package cldb.lsp.project;

import cldb.engine.Program;
import cldb.frontend.Analysis;
import cldb.frontend.CompileRequest;
import cldb.frontend.check.Editing;
import cldb.frontend.index.Surroundings;
import cldb.frontend.source.SourceFile;
import cldb.platform.sources.HostBuilds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides how each file is compiled, and keeps the analyses that still hold. */
public final class Project {
  /** An analysis of a large program takes tens of megabytes. */
  private static final int MAX_UNITS = 24;

  private static final Pattern KERNEL = Pattern.compile("kernel\\s+(void|__attribute)");

  private final Documents documents = new Documents();
  private final IncludeGraph includes = new IncludeGraph(documents);
  private final KnownBuilds known;
  private final SequencedMap<Build, Unit> units = new LinkedHashMap<>();

  /** For each file, the build that reads it. Typing in a source does not change that. */
  private final Map<Path, Optional<Build>> builds = new HashMap<>();

  private final List<Path> roots = new ArrayList<>();
  private @Nullable Listing listing;
  private String defaultOptions = "";
  private Map<Path, String> folderOptions = Map.of();

  public Project(HostBuilds hostBuilds) {
    known = new KnownBuilds(documents, hostBuilds);
  }

  public Documents documents() {
    return documents;
  }

  public void changeRoots(List<Path> added, List<Path> removed) {
    roots.removeAll(removed);
    roots.addAll(added);
    filesChanged();
  }

  /** For sources of which nothing else is known. Their paths start from the source's folder. */
  public void setDefaultOptions(String options, Map<Path, String> byFolder) {
    folderOptions = byFolder;
    defaultOptions = options;
    builds.clear();
  }

  /** Files may have come or gone, so a header may be found that was not. */
  public void filesChanged() {
    listing = null;
    units.clear();
    builds.clear();
  }

  /** A header may now be read through another source, or a source have other options. */
  public void chooseBuildsAnew() {
    builds.clear();
  }

  /** A text that the editor holds has changed. */
  public void edited(Path file) {
    // The edit may have given a source its options, or a header its first includer.
    builds
        .keySet()
        .removeIf(other -> Documents.isJson(file) || (!other.equals(file) && isOrphan(other)));
  }

  /** Looks for what no editor tells of: a host that has run, and a header that was replaced. */
  public boolean findOutsideChanges() {
    boolean hostHasRun = known.updateHostBuilds();
    if (hostHasRun) {
      builds.clear();
    }
    return units.values().removeIf(unit -> unit.isStale(documents)) || hostHasRun;
  }

  /** The analysis that holds a file; empty for a header of C that no kernel includes. */
  public Optional<Unit> unitOf(Path file) {
    Optional<Unit> unit = buildOf(file).flatMap(this::analyze);
    if (unit.isPresent() && !unit.get().reads(file)) {
      builds.remove(file);
      return buildOf(file).flatMap(this::analyze);
    }
    return unit;
  }

  /** Empty if the source cannot be read. */
  public Optional<Unit> analyze(Build build) {
    Unit unit = units.remove(build);
    if (unit == null || unit.isStale(documents)) {
      SourceFile source = documents.read(build.source()).orElse(null);
      if (source == null) {
        return Optional.empty();
      }
      Analysis analysis = Program.compiler().analyze(request(build, source), documents.texts());
      unit = new Unit(build, analysis, documents);
    }
    units.put(build, unit);
    if (units.size() > MAX_UNITS) {
      units.pollFirstEntry();
    }
    return Optional.of(unit);
  }

  /**
   * Asks about the end of a text that stands in for a file, and stops within the cursor's
   * statement.
   */
  public <T> Optional<T> lookAround(
      Editing.Cursor cursor, String text, BiFunction<Surroundings, Analysis, T> question) {
    Build build = buildOf(cursor.file()).orElse(null);
    if (build == null) {
      return Optional.empty();
    }
    Map<Path, String> texts = documents.texts();
    texts.put(cursor.file(), text);
    Optional<SourceFile> source =
        build.source().equals(cursor.file())
            ? Optional.of(new SourceFile(cursor.file().toString(), cursor.file(), text))
            : documents.read(build.source());
    return source.flatMap(
        it -> Program.compiler().lookAround(request(build, it), texts, cursor, question));
  }

  /** The workspace's files that have a word in them, and that may be compiled along with a file. */
  public Set<Path> filesThatMayUse(String word, Path declaringFile) {
    Set<Path> related = new LinkedHashSet<>();
    Listing files = listing();
    for (Path source : files.sources()) {
      Set<Path> reached = includes.reachedFrom(source, files);
      if (reached.contains(declaringFile)) {
        related.addAll(reached);
      }
    }
    related.removeIf(file -> documents.read(file).filter(it -> it.text().contains(word)).isEmpty());
    return related;
  }

  /** Empty for a header of C that no kernel includes. */
  public Optional<Build> buildOf(Path file) {
    Optional<Build> build = builds.get(file);
    if (build == null) {
      build = chooseBuild(file);
      builds.put(file, build);
    }
    return build;
  }

  /** A header is seen as a source that includes it sees it, since it may lean on that source. */
  private Optional<Build> chooseBuild(Path file) {
    if (Documents.isJson(file)) {
      return Optional.empty();
    }
    boolean isHeader = Listing.isHeader(file);
    if (!isHeader
        && documents.read(file).filter(it -> KERNEL.matcher(it.text()).find()).isPresent()) {
      return Optional.of(ownBuild(file));
    }
    Stream<Path> open =
        documents.all().stream()
            .filter(document -> !document.isLaunchFile() && !Listing.isHeader(document.path()))
            .map(Documents.Document::path);
    Listing files = listing();
    Stream<Path> closed =
        List.copyOf(files.sources()).stream()
            .filter(source -> includes.reachedFrom(source, files).contains(file));
    boolean standsAlone =
        documents.find(file).map(Documents.Document::isSurelyOpenCl).orElse(!isHeader);
    // An open source may reach a header outside the workspace, which no listing has.
    return Stream.concat(open.filter(source -> isHeader), closed)
        .filter(source -> !source.equals(file))
        .map(this::ownBuild)
        .filter(build -> analyze(build).filter(unit -> unit.reads(file)).isPresent())
        .findFirst()
        .or(() -> standsAlone ? Optional.of(ownBuild(file)) : Optional.empty());
  }

  private boolean isOrphan(Path file) {
    return Listing.isHeader(file)
        && buildOf(file).filter(build -> !build.source().equals(file)).isEmpty();
  }

  private Build ownBuild(Path source) {
    return known
        .of(source, listing(), roots)
        .orElseGet(
            () ->
                new Build(
                    source,
                    defaultOptionsOf(source),
                    source.resolveSibling(""),
                    "",
                    "the editor's settings"));
  }

  private String defaultOptionsOf(Path source) {
    return folderOptions.keySet().stream()
        .filter(source::startsWith)
        .max(Comparator.comparingInt(Path::getNameCount))
        .map(folderOptions::get)
        .orElse(defaultOptions);
  }

  private Listing listing() {
    if (listing == null) {
      listing = new Listing(roots);
    }
    for (Documents.Document document : documents.all()) {
      listing.addWithNeighbours(document.path());
    }
    return listing;
  }

  private static CompileRequest request(Build build, SourceFile source) {
    return new CompileRequest(source, build.options(), build.directory())
        .withProfile(build.profile());
  }
}
