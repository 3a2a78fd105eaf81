package cldb.platform.sources;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.FilePlace;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where one program's text is in the user's files. It knows the files that the build names, the
 * kernels in the host's working directory, and any other that it is {@link #offer}ed.
 */
public final class ProgramFiles {
  /** What opens or closes a string of many lines in C++, Python, Java and Rust. */
  public static final Pattern STRING_QUOTES =
      Pattern.compile("R\"\\w*\\(|\\)\\w*\"|\"\"\"|'''|r#\"|\"#");

  private static final Pattern OPENCL_NAME = Pattern.compile("(?i).*\\.(cl|clh|ocl|opencl|h|inc)");

  private final List<SourceFile> builtFiles;
  private final Consumer<Path> onFound;
  private final NamedFiles named;
  private final Map<SourceFile, PlainText> plainTexts = new HashMap<>();

  /** The file that was offered last comes first, so a stop shows the file of its breakpoint. */
  private final Deque<Region> regions = new ArrayDeque<>();

  private final Map<Path, SourceFile> held = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * Reads the files that the build names, and if they do not hold it all, those nearby.
   *
   * @param code where the statements are; empty if that is not known
   * @param onFound hears of each file that the program holds
   */
  public ProgramFiles(
      List<SourceFile> built,
      List<CompileRequest> inputs,
      List<Span> code,
      Consumer<Path> onFound) {
    this.builtFiles = built;
    this.onFound = onFound;
    this.named = new NamedFiles(built, inputs, code);
    notes.addAll(named.complaints());
    for (Path path : named.all()) {
      if (offer(path) instanceof Holding.Differs differs) {
        notes.add(differs.describe(String.valueOf(path.getFileName())));
      }
    }
    if (code.isEmpty() || code.stream().anyMatch(span -> placeOf(span).isEmpty())) {
      offerNearbyFiles();
    }
  }

  /** What the user should know about the files that the build names. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Where a span is, if a file holds it. */
  public synchronized Optional<FilePlace> placeOf(Span span) {
    return regions.stream().flatMap(region -> region.placeOf(span).stream()).findFirst();
  }

  /** Where spans are in one file. */
  public synchronized Function<Span, Optional<FilePlace>> placesIn(Path file) {
    List<Region> own = regions.stream().filter(region -> region.file().equals(file)).toList();
    return span -> own.stream().flatMap(region -> region.placeOf(span).stream()).findFirst();
  }

  /** Each file that has been seen to hold some of the text, as it was then. */
  public synchronized Map<Path, SourceFile> held() {
    return Map.copyOf(held);
  }

  /** The files that hold some of the text. */
  synchronized List<Path> found() {
    return regions.stream().map(Region::file).distinct().toList();
  }

  Optional<Path> markedAs(String name) {
    return named.find(name);
  }

  /** A file as messages name it: from the current folder, if it lies under that. */
  static String nameOf(Path file) {
    Path here = Path.of("").toAbsolutePath();
    return (file.startsWith(here) ? here.relativize(file) : file).toString();
  }

  /**
   * They may be a build's copies, so the named files stay in front. A file far longer than all that
   * was built is not worth reading.
   */
  private void offerNearbyFiles() {
    List<Region> ofNamedFiles = List.copyOf(regions);
    regions.clear();
    long built = builtFiles.stream().mapToLong(file -> file.text().length()).sum();
    for (Path path : named.nearby()) {
      if (path.toFile().length() <= 2 * built) {
        offer(path);
      }
    }
    ofNamedFiles.reversed().forEach(regions::addFirst);
  }

  /** Looks for a file in the program. It is read again, since it may have been edited. */
  public synchronized Holding offer(Path file) {
    regions.removeIf(region -> region.file().equals(file));
    SourceFile text;
    try {
      if (!Files.isRegularFile(file)) {
        return new Holding.Absent();
      }
      text = SourceFile.read(file);
    } catch (IOException e) {
      return new Holding.Absent();
    }
    List<Region> found = find(file, text);
    if (found.isEmpty()) {
      return explainAbsence(file, text);
    }
    found.forEach(regions::addFirst);
    held.put(file, text);
    onFound.accept(file);
    return new Holding.Held(text);
  }

  private List<Region> find(Path file, SourceFile text) {
    var found = new ArrayList<Region>();
    for (SourceFile built : builtFiles) {
      if (built.path().equals(text.path()) && built.text().equals(text.text())) {
        return List.of(new Region.Lines(file, text, built, 1, text.lineCount(), 0));
      }
    }
    findPiece(file, text, 0, text.text().length(), found);
    for (String name : named.markersOf(file)) {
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
  private void findQuotedPieces(Path file, SourceFile text, List<Region> found) {
    Matcher quote = STRING_QUOTES.matcher(text.text());
    for (int start = -1; quote.find(); start = quote.end()) {
      if (start >= 0 && text.text().substring(start, quote.start()).contains(";")) {
        findPiece(file, text, start, quote.start(), found);
      }
    }
  }

  private void findPiece(Path file, SourceFile text, int start, int end, List<Region> found) {
    var piece = new PlainText(text.text().substring(start, end));
    int first = text.lineAt(start);
    for (SourceFile built : builtFiles) {
      for (int shift : plainText(built).shiftsOf(piece)) {
        found.add(new Region.Lines(file, text, built, first, text.lineAt(end), shift - first + 1));
      }
    }
  }

  private Holding explainAbsence(Path file, SourceFile text) {
    List<String> markers = named.markersOf(file);
    if (!markers.isEmpty()) {
      return new Holding.Differs(named.firstLineThatDiffers(markers.getFirst(), text));
    }
    var plain = new PlainText(text.text());
    boolean isNamed = named.all().contains(file);
    return builtFiles.stream()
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
