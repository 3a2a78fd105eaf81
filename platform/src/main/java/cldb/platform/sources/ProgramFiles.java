package cldb.platform.sources;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.FilePlace;
import cldb.frontend.source.PlainText;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.sources.strings.BareCode;
import cldb.platform.sources.strings.Passage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Where one program's text is in the user's files. It knows the files that the build names, the
 * kernels in the host's working directory, and any other that it is {@link #offer}ed.
 */
public final class ProgramFiles {
  /** A larger source of a host is generated data. */
  private static final long MAX_HOST_SOURCE_BYTES = 4 << 20;

  private static final Pattern OPENCL_NAME = Pattern.compile("(?i).*\\.(cl|clh|ocl|opencl|h|inc)");

  private final List<SourceFile> builtFiles;
  private final Consumer<Path> onFound;
  private final NamedFiles named;
  private final Map<SourceFile, PlainText> plainTexts = new HashMap<>();

  /** The file that was offered last comes first, so a stop shows the file of its breakpoint. */
  private final Deque<TextRegion> regions = new ArrayDeque<>();

  private final Map<Path, SourceFile> held = new HashMap<>();
  private final Map<SourceFile, BareCode> bareCodes = new HashMap<>();

  /** Lines that the user has pointed at, the latest last. They decide between twins. */
  private final SequencedSet<Map.Entry<Path, Integer>> chosenLines = new LinkedHashSet<>();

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
      if (offer(path) instanceof SourcePresence.Differs differs) {
        notes.add(differs.describe(String.valueOf(path.getFileName())));
      }
    }
    if (code.isEmpty() || !places(code)) {
      List<TextRegion> ofNamedFiles = List.copyOf(regions);
      // Finding the host's sources takes its debug info, which is slow to read.
      if (!code.isEmpty()) {
        offerBehind(ofNamedFiles, named.nearby(false));
      }
      if (code.isEmpty() || !places(code)) {
        offerBehind(ofNamedFiles, named.nearby(true));
      }
    }
  }

  private boolean places(List<Span> code) {
    return code.stream().allMatch(span -> placeOf(span).isPresent());
  }

  /** What the user should know about the files that the build names. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Where a span is, if a file holds it. */
  public synchronized Optional<FilePlace> placeOf(Span span) {
    return regionsInOrder().stream()
        .filter(region -> !hasTwin(region) || choiceOf(region) >= 0)
        .flatMap(region -> region.placeOf(span).stream())
        .findFirst();
  }

  /** Whether the program holds a line of a file that it holds some of. */
  public synchronized boolean covers(Path file, int line) {
    return regions.stream().anyMatch(region -> region.file().equals(file) && region.covers(line));
  }

  /**
   * Where a file spells the same text twice, takes the copy with this line for the one that was
   * built. Returns whether there was such a choice to make.
   */
  public synchronized boolean choose(Path file, int line) {
    if (regions.stream()
        .noneMatch(it -> hasTwin(it) && it.file().equals(file) && it.covers(line))) {
      return false;
    }
    chosenLines.addLast(Map.entry(file, line));
    return true;
  }

  /** A template fits many texts, so a file that holds the text as it is comes first. */
  private List<TextRegion> regionsInOrder() {
    return regions.stream()
        .sorted(
            Comparator.comparing(
                    (TextRegion it) ->
                        it instanceof TextRegion.Spelt s && s.passage().hasFillings())
                .thenComparingInt(it -> hasTwin(it) ? -choiceOf(it) : Integer.MIN_VALUE))
        .toList();
  }

  private static boolean hasTwin(TextRegion region) {
    return region instanceof TextRegion.Spelt spelt && spelt.passage().hasTwin();
  }

  /** How late a region was chosen, or -1. */
  private int choiceOf(TextRegion region) {
    int choice = -1;
    int count = 0;
    for (Map.Entry<Path, Integer> line : chosenLines) {
      choice =
          region.file().equals(line.getKey()) && region.covers(line.getValue()) ? count : choice;
      count++;
    }
    return choice;
  }

  /** Where spans are in one file. */
  public synchronized Function<Span, Optional<FilePlace>> placesIn(Path file) {
    List<TextRegion> own =
        regionsInOrder().stream().filter(region -> region.file().equals(file)).toList();
    return span -> own.stream().flatMap(region -> region.placeOf(span).stream()).findFirst();
  }

  /** Each file that has been seen to hold some of the text, as it was when first seen. */
  public synchronized Map<Path, SourceFile> held() {
    return Map.copyOf(held);
  }

  /** The files that hold some of the text. */
  synchronized List<Path> found() {
    return regions.stream().map(TextRegion::file).distinct().toList();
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
   * Files nearby may be a build's copies, so the named files stay in front, and kernel files come
   * before a host's strings. A kernel file far longer than all that was built is not worth reading.
   */
  private void offerBehind(List<TextRegion> ofNamedFiles, List<Path> files) {
    regions.clear();
    long built = builtFiles.stream().mapToLong(file -> file.text().length()).sum();
    List<Path> nearby = new ArrayList<>(files);
    nearby.sort(Comparator.comparing(ProgramFiles::isKernelFile));
    for (Path path : nearby) {
      if (path.toFile().length() <= (isKernelFile(path) ? 2 * built : MAX_HOST_SOURCE_BYTES)) {
        offer(path);
      }
    }
    ofNamedFiles.reversed().forEach(regions::addFirst);
  }

  private static boolean isKernelFile(Path file) {
    return file.toString().endsWith(".cl");
  }

  /** Looks for a file in the program. It is read again, since it may have been edited. */
  public synchronized SourcePresence offer(Path file) {
    regions.removeIf(region -> region.file().equals(file));
    SourceFile text;
    try {
      if (!Files.isRegularFile(file)) {
        return new SourcePresence.Absent();
      }
      text = SourceFile.read(file);
    } catch (IOException e) {
      return new SourcePresence.Absent();
    }
    List<TextRegion> found = find(file, text);
    if (found.isEmpty()) {
      return explainAbsence(file, text);
    }
    found.forEach(regions::addFirst);
    held.putIfAbsent(file, text);
    onFound.accept(file);
    return new SourcePresence.Held(text);
  }

  private List<TextRegion> find(Path file, SourceFile text) {
    var found = new ArrayList<TextRegion>();
    for (SourceFile built : builtFiles) {
      if (built.path().equals(text.path()) && built.text().equals(text.text())) {
        return List.of(new TextRegion.Lines(file, text, built, 0));
      }
    }
    var whole = new PlainText(text.text());
    for (SourceFile built : builtFiles) {
      for (int shift : plainText(built).shiftsOf(whole)) {
        found.add(new TextRegion.Lines(file, text, built, shift));
      }
    }
    for (String name : named.markersOf(file)) {
      // A generator's input is not OpenCL C, and only the directive can say where its lines went.
      if (!OPENCL_NAME.matcher(name).matches() || named.firstLineThatDiffers(name, text) == 0) {
        found.add(new TextRegion.Marked(file, text, name));
      }
    }
    if (found.isEmpty()) {
      findPassages(file, text, found);
    }
    return found;
  }

  private void findPassages(Path file, SourceFile text, List<TextRegion> found) {
    // A header is found by its path, unless the host has handed it over as a text.
    for (SourceFile built : builtFiles) {
      if (built.path().isEmpty()) {
        BareCode code = bareCodes.computeIfAbsent(built, _ -> new BareCode(built.text()));
        Passage.find(file.toString(), text.text(), code)
            .reversed()
            .forEach(passage -> found.add(new TextRegion.Spelt(file, text, built, passage)));
      }
    }
  }

  private SourcePresence explainAbsence(Path file, SourceFile text) {
    List<String> markers = named.markersOf(file);
    if (!markers.isEmpty()) {
      return new SourcePresence.Differs(named.firstLineThatDiffers(markers.getFirst(), text));
    }
    var plain = new PlainText(text.text());
    boolean isNamed = named.all().contains(file);
    return builtFiles.stream()
        .map(this::plainText)
        .filter(built -> isNamed || built.resembles(plain))
        .map(built -> built.firstLineMissing(plain))
        .max(Integer::compare)
        .<SourcePresence>map(SourcePresence.Differs::new)
        .orElseGet(SourcePresence.Absent::new);
  }

  private PlainText plainText(SourceFile built) {
    return plainTexts.computeIfAbsent(built, file -> new PlainText(file.text()));
  }
}
