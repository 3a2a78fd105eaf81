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
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides how each file is compiled, and keeps the analyses that still hold. */
public final class Project {
  /** An analysis of a large program takes tens of megabytes. */
  private static final int MAX_UNITS = 24;

  /** Thousands of sources may name a header in a branch that none of them takes. */
  private static final int MAX_INCLUDERS = 16;

  /** Also through a macro, such as {@code KERNEL_FQ}. */
  private static final Pattern KERNEL =
      Pattern.compile("(kernel|\\bKERNEL\\w{0,20})\\s+(void|__attribute)");

  private final Documents documents = new Documents();
  private final IncludeGraph includes = new IncludeGraph(documents);
  private final KnownBuilds known;
  private final BooleanSupplier isUnwanted;
  private final SequencedMap<BuildSettings, SourceUnit> units = new LinkedHashMap<>();

  /** For each file, the build that reads it. Typing in a source does not change that. */
  private final Map<Path, Optional<BuildSettings>> builds = new HashMap<>();

  private final List<Path> roots = new ArrayList<>();
  private @Nullable WorkspaceFiles listing;
  private String defaultOptions = "";
  private Map<Path, String> folderOptions = Map.of();

  public Project(HostBuilds hostBuilds) {
    this(hostBuilds, () -> false);
  }

  /** {@code isUnwanted} ends an analysis early, with a {@code CancellationException}. */
  public Project(HostBuilds hostBuilds, BooleanSupplier isUnwanted) {
    this.isUnwanted = isUnwanted;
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
  public Optional<SourceUnit> unitOf(Path file) {
    Optional<SourceUnit> unit = buildOf(file).flatMap(this::analyze);
    if (unit.isPresent() && !unit.get().reads(file)) {
      builds.remove(file);
      return buildOf(file).flatMap(this::analyze);
    }
    return unit;
  }

  /** Empty if the source cannot be read. */
  public Optional<SourceUnit> analyze(BuildSettings build) {
    Optional<SourceUnit> unit = kept(build).or(() -> compile(build, editing()));
    unit.ifPresent(latest -> units.putLast(build, latest));
    if (units.size() > MAX_UNITS) {
      units.pollFirstEntry();
    }
    return unit;
  }

  /** As {@link #unitOf}, but quicker: it may lack the functions' bodies that have no such name. */
  public Optional<SourceUnit> skim(Path file, Set<String> names) {
    return buildOf(file)
        .flatMap(build -> kept(build).or(() -> compile(build, editing().seeking(names))));
  }

  private Optional<SourceUnit> kept(BuildSettings build) {
    return Optional.ofNullable(units.get(build)).filter(unit -> !unit.isStale(documents));
  }

  private Optional<SourceUnit> compile(BuildSettings build, Editing editing) {
    return documents
        .read(build.source())
        .map(source -> Program.compiler().analyze(request(build, source), editing))
        .map(analysis -> new SourceUnit(build, analysis, documents));
  }

  private Editing editing() {
    return new Editing(documents.texts(), isUnwanted);
  }

  /**
   * Asks about the end of a text that stands in for a file, and stops within the cursor's
   * statement.
   */
  public <T> Optional<T> lookAround(
      Editing.Cursor cursor, String text, BiFunction<Surroundings, Analysis, T> question) {
    BuildSettings build = buildOf(cursor.file()).orElse(null);
    if (build == null) {
      return Optional.empty();
    }
    Map<Path, String> texts = documents.texts();
    texts.put(cursor.file(), text);
    Optional<SourceFile> source =
        build.source().equals(cursor.file())
            ? Optional.of(new SourceFile(cursor.file().toString(), cursor.file(), text))
            : documents.read(build.source());
    var editing = new Editing(texts, isUnwanted);
    return source.flatMap(
        it -> Program.compiler().lookAround(request(build, it), editing, cursor, question));
  }

  /**
   * The workspace's files that have a word in them, and that may be compiled along with one of
   * some.
   */
  public Set<Path> filesThatMayUse(String word, Set<Path> shared) {
    Set<Path> related = new LinkedHashSet<>();
    WorkspaceFiles files = listing();
    for (Path source : files.sources()) {
      Set<Path> reached = includes.reachedFrom(source, files);
      if (shared.stream().anyMatch(reached::contains)) {
        related.addAll(reached);
      }
    }
    related.removeIf(file -> documents.read(file).filter(it -> it.text().contains(word)).isEmpty());
    return related;
  }

  /** Empty for a header of C that no kernel includes. */
  public Optional<BuildSettings> buildOf(Path file) {
    Optional<BuildSettings> build = builds.get(file);
    if (build == null) {
      build = chooseBuild(file);
      builds.put(file, build);
    }
    return build;
  }

  /** A header is seen as a source that includes it sees it, since it may lean on that source. */
  private Optional<BuildSettings> chooseBuild(Path file) {
    if (Documents.isJson(file)) {
      return Optional.empty();
    }
    boolean isHeader = WorkspaceFiles.isHeader(file);
    boolean standsAlone =
        documents.find(file).map(Documents.Document::isSurelyOpenCl).orElse(!isHeader);
    if (!isHeader
        && standsAlone
        && documents.read(file).filter(it -> KERNEL.matcher(it.text()).find()).isPresent()) {
      return Optional.of(ownBuild(file));
    }
    Stream<Path> open =
        documents.all().stream()
            .filter(
                document -> !document.isLaunchFile() && !WorkspaceFiles.isHeader(document.path()))
            .filter(Documents.Document::isSurelyOpenCl)
            .map(Documents.Document::path);
    // An open source may reach a header outside the workspace, which no listing has.
    return firstThatReads(file, open.filter(source -> isHeader))
        .or(() -> firstThatReads(file, likelyIncluders(file)))
        .or(() -> standsAlone ? Optional.of(ownBuild(file)) : Optional.empty());
  }

  private Optional<BuildSettings> firstThatReads(Path file, Stream<Path> sources) {
    return sources
        .map(this::ownBuild)
        .filter(build -> analyze(build).filter(unit -> unit.reads(file)).isPresent())
        .findFirst();
  }

  /** Those whose options are known come first, and of those the open ones. */
  private Stream<Path> likelyIncluders(Path file) {
    WorkspaceFiles files = listing();
    Map<Boolean, List<Path>> byKnown =
        files.sources().stream()
            .filter(source -> !source.equals(file))
            .filter(source -> includes.reachedFrom(source, files).contains(file))
            .sorted(Comparator.comparing(source -> documents.find(source).isEmpty()))
            .collect(Collectors.partitioningBy(it -> known.of(it, files, roots).isPresent()));
    return Stream.of(true, false)
        .flatMap(isKnown -> byKnown.getOrDefault(isKnown, List.of()).stream())
        .limit(MAX_INCLUDERS);
  }

  private boolean isOrphan(Path file) {
    return WorkspaceFiles.isHeader(file)
        && buildOf(file).filter(build -> !build.source().equals(file)).isEmpty();
  }

  private BuildSettings ownBuild(Path source) {
    return known
        .of(source, listing(), roots)
        .orElseGet(
            () ->
                new BuildSettings(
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

  private WorkspaceFiles listing() {
    if (listing == null) {
      listing = new WorkspaceFiles(roots);
    }
    for (Documents.Document document : documents.all()) {
      listing.addWithNeighbours(document.path());
    }
    return listing;
  }

  private static CompileRequest request(BuildSettings build, SourceFile source) {
    return new CompileRequest(source, build.options(), build.directory())
        .withProfile(build.profile());
  }
}
