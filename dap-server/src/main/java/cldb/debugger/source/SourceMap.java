package cldb.debugger.source;

import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.frontend.Compilation;
import cldb.frontend.source.FilePlace;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.sources.Holding;
import cldb.platform.sources.ProgramFiles;
import cldb.platform.sources.SourceNames;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where the user sees one program's text: in its {@link ProgramFiles}, or else as embedded text.
 */
public final class SourceMap {
  private final Compilation compilation;
  private final SourceCatalog catalog;
  private final ProgramFiles files;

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
  public Holding offer(Source source) {
    return switch (source) {
      case Source.Embedded embedded ->
          builtAs(embedded)
              .<Holding>map(Holding.Held::new)
              .findFirst()
              .orElseGet(Holding.Absent::new);
      case Source.File(Path path) -> {
        Holding holding = files.offer(path);
        if (holding instanceof Holding.Held) {
          compilation.files().forEach(built -> SourceNames.suggest(built, path));
        }
        yield holding;
      }
    };
  }

  /** Where the user sees a span. */
  public Position positionOf(Span span) {
    return files
        .placeOf(span)
        .map(SourceMap::position)
        .orElseGet(() -> new Position(catalog.embed(span.file()), span.line(), span.column()));
  }

  /** Where spans are in one source that the program holds. */
  public Function<Span, Optional<Position>> positionsIn(Source source) {
    return switch (source) {
      case Source.Embedded embedded -> {
        List<SourceFile> texts = builtAs(embedded).toList();
        yield span ->
            texts.contains(span.file())
                ? Optional.of(new Position(source, span.line(), span.column()))
                : Optional.empty();
      }
      case Source.File(Path path) ->
          files.placesIn(path).andThen(place -> place.map(SourceMap::position));
    };
  }

  private static Position position(FilePlace place) {
    return new Position(
        new Source.File(Objects.requireNonNull(place.path())), place.line(), place.column());
  }

  private Stream<SourceFile> builtAs(Source.Embedded embedded) {
    return compilation.files().stream().filter(built -> built.text().equals(embedded.text()));
  }
}
