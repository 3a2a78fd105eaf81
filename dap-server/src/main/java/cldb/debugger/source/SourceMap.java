package cldb.debugger.source;

import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.frontend.Compilation;
import cldb.frontend.source.PlainText;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where one program's text is in the user's files. It knows the files that the build names, the
 * kernels in the host's working directory, and any other that it is {@link #offer}ed. What no file
 * holds is shown as embedded text.
 */
public final class SourceMap {
  /** What opens or closes a string of many lines in C++, Python, Java and Rust. */
  private static final Pattern STRING_QUOTES =
      Pattern.compile("R\"\\w*\\(|\\)\\w*\"|\"\"\"|'''|r#\"|\"#");

  private static final Pattern OPENCL_NAME = Pattern.compile("(?i).*\\.(cl|clh|ocl|opencl|h|inc)");

  private final Compilation compilation;
  private final SourceCatalog catalog;
  private final NamedFiles named;
  private final Map<SourceFile, PlainText> plainTexts = new HashMap<>();

  /** The file that was offered last comes first, so a stop shows the file of its breakpoint. */
  private final Deque<Region> regions = new ArrayDeque<>();

  private final List<String> notes = new ArrayList<>();

  /** Reads the files that the build names. {@code code} is where the statements are. */
  public SourceMap(Compilation compilation, List<Span> code, SourceCatalog catalog) {
    this.compilation = compilation;
    this.catalog = catalog;
    this.named = new NamedFiles(compilation, code);
    notes.addAll(named.complaints());
    for (Path path : named.all()) {
      if (offer(new Source.File(path)) instanceof Holding.Differs differs) {
        notes.add(difference(new Source.File(path), differs));
      }
    }
    if (!code.isEmpty() && inFile(code.getLast()).isEmpty()) {
      offerNearbyFiles();
    }

    Set<SourceFile> shown = new HashSet<>();
    for (Span span : code) {
      if (shown.add(span.file())) {
        positionOf(span);
      }
    }
  }

  public static String difference(Source source, Holding.Differs differs) {
    return source.name() + " differs from the text that was built, from line " + differs.fromLine();
  }

  /** What the user should know about the files that the build names. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** The texts that were compiled. */
  public List<SourceFile> builtFiles() {
    return compilation.files();
  }

  /** Looks for a source in the program. A file is read again, since it may have been edited. */
  public synchronized Holding offer(Source source) {
    return switch (source) {
      case Source.Embedded embedded ->
          builtAs(embedded)
              .<Holding>map(Holding.Held::new)
              .findFirst()
              .orElseGet(Holding.Absent::new);
      case Source.File file -> offerFile(file);
    };
  }

  /** Where the user sees a span. */
  public synchronized Position positionOf(Span span) {
    return inFile(span)
        .orElseGet(() -> new Position(catalog.embed(span.file()), span.line(), span.column()));
  }

  /**
   * They may be a build's copies, so the named files stay in front. A file far longer than all that
   * was built is not worth reading.
   */
  private void offerNearbyFiles() {
    List<Region> ofNamedFiles = List.copyOf(regions);
    regions.clear();
    long built = compilation.files().stream().mapToLong(file -> file.text().length()).sum();
    for (Path path : named.nearby()) {
      if (path.toFile().length() <= 2 * built) {
        offer(new Source.File(path));
      }
    }
    ofNamedFiles.reversed().forEach(regions::addFirst);
  }

  private Optional<Position> inFile(Span span) {
    return regions.stream().flatMap(region -> region.positionOf(span).stream()).findFirst();
  }

  /** Where spans are in one source that the program holds. */
  public synchronized Function<Span, Optional<Position>> positionsIn(Source source) {
    if (source instanceof Source.Embedded embedded) {
      List<SourceFile> files = builtAs(embedded).toList();
      return span ->
          files.contains(span.file())
              ? Optional.of(new Position(source, span.line(), span.column()))
              : Optional.empty();
    }
    List<Region> own = regions.stream().filter(region -> region.source().equals(source)).toList();
    return span -> own.stream().flatMap(region -> region.positionOf(span).stream()).findFirst();
  }

  private Stream<SourceFile> builtAs(Source.Embedded embedded) {
    return compilation.files().stream().filter(built -> built.text().equals(embedded.text()));
  }

  private Holding offerFile(Source.File file) {
    regions.removeIf(region -> region.source().equals(file));
    SourceFile text;
    try {
      if (!Files.isRegularFile(file.path())) {
        return new Holding.Absent();
      }
      text = SourceFile.read(file.path());
    } catch (IOException e) {
      return new Holding.Absent();
    }
    List<Region> found = find(file, text);
    if (found.isEmpty()) {
      return explainAbsence(file, text);
    }
    found.forEach(regions::addFirst);
    catalog.load(file);
    return new Holding.Held(text);
  }

  private List<Region> find(Source.File file, SourceFile text) {
    var found = new ArrayList<Region>();
    for (SourceFile built : compilation.files()) {
      if (built.path().equals(text.path()) && built.text().equals(text.text())) {
        return List.of(new Region.Lines(file, text, built, 1, text.lineCount(), 0));
      }
    }
    findPiece(file, text, 0, text.text().length(), found);
    for (String name : named.markersOf(file.path())) {
      // A generator's input is not OpenCL C, and only the directive can say where its lines went.
      if (!OPENCL_NAME.matcher(name).matches() || named.firstLineThatDiffers(name, text) == 0) {
        found.add(new Region.Marked(file, text, name));
      }
    }
    if (found.isEmpty()) {
      findQuotedPieces(file, text, found);
    }
    return found;
  }

  /** Finds kernels that the file holds as strings of many lines. */
  private void findQuotedPieces(Source.File file, SourceFile text, List<Region> found) {
    Matcher quote = STRING_QUOTES.matcher(text.text());
    for (int start = -1; quote.find(); start = quote.end()) {
      if (start >= 0 && text.text().substring(start, quote.start()).contains(";")) {
        findPiece(file, text, start, quote.start(), found);
      }
    }
  }

  private void findPiece(
      Source.File file, SourceFile text, int start, int end, List<Region> found) {
    var piece = new PlainText(text.text().substring(start, end));
    int first = text.lineAt(start);
    for (SourceFile built : compilation.files()) {
      for (int shift : plainText(built).shiftsOf(piece)) {
        found.add(new Region.Lines(file, text, built, first, text.lineAt(end), shift - first + 1));
      }
    }
  }

  private Holding explainAbsence(Source.File file, SourceFile text) {
    List<String> markers = named.markersOf(file.path());
    if (!markers.isEmpty()) {
      return new Holding.Differs(named.firstLineThatDiffers(markers.getFirst(), text));
    }
    var plain = new PlainText(text.text());
    boolean isNamed = named.all().contains(file.path());
    return compilation.files().stream()
        .map(this::plainText)
        .filter(built -> isNamed || built.resembles(plain))
        .map(built -> built.firstLineMissing(plain))
        .max(Integer::compare)
        .<Holding>map(Holding.Differs::new)
        .orElseGet(Holding.Absent::new);
  }

  private PlainText plainText(SourceFile built) {
    return plainTexts.computeIfAbsent(built, file -> new PlainText(file.text()));
  }
}
