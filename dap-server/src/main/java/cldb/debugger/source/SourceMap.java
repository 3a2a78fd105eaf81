package cldb.debugger.source;

import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.frontend.Compilation;
import cldb.frontend.source.FilePlace;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.sources.FormattedText;
import cldb.platform.sources.ProgramFiles;
import cldb.platform.sources.SourceNames;
import cldb.platform.sources.SourcePresence;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where the user sees one program's text: in its {@link ProgramFiles}, or else as embedded text.
 */
public final class SourceMap {
  private final Compilation compilation;
  private final SourceCatalog catalog;
  private final ProgramFiles files;
  private final Map<SourceFile, FormattedText> layouts = new ConcurrentHashMap<>();

  /** Reads the files that the build names. {@code code} is where the statements are. */
  public SourceMap(Compilation compilation, List<Span> code, SourceCatalog catalog) {
    this.compilation = compilation;
    this.catalog = catalog;
    this.files =
        new ProgramFiles(
            compilation.files(),
            compilation.inputs(),
            code,
            path -> catalog.load(new Source.File(path)));
    Set<SourceFile> shown = new HashSet<>();
    for (Span span : code) {
      if (shown.add(span.file())) {
        positionOf(span);
      }
    }
  }

  /** What the user should know about the files that the build names. */
  public List<String> notes() {
    return files.notes();
  }

  /** Each file that has been seen to hold some of the program, as it was then. */
  public Map<Path, SourceFile> heldFiles() {
    return files.held();
  }

  /** The texts that were compiled. */
  public List<SourceFile> builtFiles() {
    return compilation.files();
  }

  /** Looks for a source in the program. A file is read again, since it may have been edited. */
  public SourcePresence offer(Source source) {
    return switch (source) {
      case Source.Embedded embedded ->
          builtAs(embedded)
              .<SourcePresence>map(built -> new SourcePresence.Held(layoutOf(built).text()))
              .findFirst()
              .orElseGet(SourcePresence.Absent::new);
      case Source.File(Path path) -> {
        SourcePresence presence = files.offer(path);
        if (presence instanceof SourcePresence.Held) {
          compilation.files().forEach(built -> SourceNames.suggest(built, path));
        }
        yield presence;
      }
    };
  }

  /** Where the user sees a span. */
  public Position positionOf(Span span) {
    return files
        .placeOf(span)
        .map(SourceMap::position)
        .orElseGet(() -> positionIn(catalog.embed(layoutOf(span.file()).text()), span));
  }

  /** Whether a source that the program holds has this line in it, and not only around it. */
  public boolean covers(Source source, int line) {
    return !(source instanceof Source.File(Path path)) || files.covers(path, line);
  }

  /** Decides between two copies of one text in a file. Returns whether positions may have moved. */
  public boolean choose(Source source, int line) {
    return source instanceof Source.File(Path path) && files.choose(path, line);
  }

  /** Whether the user sees two spans start on one line. */
  public boolean shareLine(Span one, Span other) {
    if (!one.file().equals(other.file())) {
      return false;
    }
    Optional<FilePlace> first = files.placeOf(one);
    Optional<FilePlace> second = files.placeOf(other);
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() && second.isEmpty() && asShown(one).line() == asShown(other).line();
    }
    return first.get().line() == second.get().line()
        && first.get().name().equals(second.get().name());
  }

  /** A span in the text that was built, which is formatted if the host has run it together. */
  public Span asShown(Span span) {
    return layoutOf(span.file()).show(span);
  }

  /** For a span that the user sees in a host's string, its line in the text that was built. */
  public Optional<String> builtLineOf(Span span) {
    return files
        .placeOf(span)
        .filter(FilePlace::isInString)
        .map(_ -> span.file().name() + ":" + asShown(span).line());
  }

  /** Where spans are in one source that the program holds. */
  public Function<Span, Optional<Position>> positionsIn(Source source) {
    return switch (source) {
      case Source.Embedded embedded -> {
        List<SourceFile> texts = builtAs(embedded).toList();
        yield span ->
            texts.contains(span.file()) ? Optional.of(positionIn(source, span)) : Optional.empty();
      }
      case Source.File(Path path) ->
          files.placesIn(path).andThen(place -> place.map(SourceMap::position));
    };
  }

  private Position positionIn(Source embedded, Span span) {
    Span shown = asShown(span);
    return new Position(embedded, shown.line(), shown.column());
  }

  private FormattedText layoutOf(SourceFile built) {
    return layouts.computeIfAbsent(built, FormattedText::new);
  }

  private static Position position(FilePlace place) {
    return new Position(
        new Source.File(Objects.requireNonNull(place.path())), place.line(), place.column());
  }

  private Stream<SourceFile> builtAs(Source.Embedded embedded) {
    return compilation.files().stream()
        .filter(built -> layoutOf(built).text().text().equals(embedded.text()));
  }
}
