package cldb.platform.sources;

import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.HostPaths;
import cldb.frontend.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Names the texts that one host builds. The same text keeps its name. Safe for any thread. */
public final class SourceNames {
  /** A larger file on a command line is data. */
  private static final long MAX_ARGUMENT_BYTES = 1 << 20;

  /** By a text's length and hash, since some hosts generate programs without end. */
  private final Map<Long, Integer> numbers = new HashMap<>();

  /**
   * The request, with a source whose places are those of the user's files. Where no file holds its
   * text, it is called {@code program-N.cl}.
   */
  public CompileRequest locate(CompileRequest request) {
    SourceFile given = request.source();
    SourceFile source =
        wholeFile(request)
            .or(() -> Optional.of(given).filter(stored -> stored.path().isPresent()))
            .orElseGet(() -> given.withOrigins(nameOf(given.text()), new LazyOrigins(request)));
    return withSource(request, source);
  }

  /** The user's files that are known to hold some of a text which has no path of its own. */
  public static List<Path> filesOf(SourceFile built) {
    return built.origins() instanceof LazyOrigins origins ? origins.found(built) : List.of();
  }

  /** A request for a machine without the user's files: a copy of one of them bears its name. */
  public static CompileRequest toStore(CompileRequest request) {
    SourceFile given = request.source();
    return filesOf(given).stream()
        .flatMap(file -> copyOf(file, given).stream())
        .findFirst()
        .map(
            copy ->
                withSource(
                    request,
                    SourceFile.of(ProgramFiles.nameOf(copy.path().orElseThrow()), given.text())))
        .orElse(request);
  }

  /** A request that was stored, under the name that it had. It reads no header from a file. */
  public static CompileRequest restore(CompileRequest stored) {
    SourceFile given = stored.source();
    return new CompileRequest(
        given.path().isPresent() ? given : given.withOrigins(given.name(), new LazyOrigins(stored)),
        stored.options(),
        stored.workingDirectory(),
        stored.headers(),
        Objects.requireNonNullElse(stored.storedFiles(), Map.of()),
        stored.profile());
  }

  /** A built text after an edit, which is looked for in the same files. */
  public static SourceFile edited(SourceFile built, String text) {
    var edited = new SourceFile(built.name(), built.path().orElse(null), text);
    return built.origins() instanceof LazyOrigins origins
        ? edited.withOrigins(built.name(), origins.edited())
        : edited;
  }

  /** Lets reports name a file that a debugger has found a built text in. */
  public static void suggest(SourceFile built, Path file) {
    if (built.origins() instanceof LazyOrigins origins) {
      origins.suggest(file);
    }
  }

  /** Lets reports name the files among some words, such as a host's arguments. */
  public static void suggestFiles(List<CompileRequest> built, List<String> words) {
    for (String word : words) {
      var file = new File(word);
      if (file.isFile() && file.length() <= MAX_ARGUMENT_BYTES) {
        Path path = file.toPath().toAbsolutePath().normalize();
        built.forEach(request -> suggest(request.source(), path));
      }
    }
  }

  private static CompileRequest withSource(CompileRequest request, SourceFile source) {
    return new CompileRequest(
        source,
        request.options(),
        request.workingDirectory(),
        request.headers(),
        request.storedFiles(),
        request.profile());
  }

  private static Optional<SourceFile> copyOf(Path file, SourceFile built) {
    try {
      return built.asCopyOf(SourceFile.read(file));
    } catch (IOException _) {
      return Optional.empty(); // The file is never needed.
    }
  }

  private synchronized String nameOf(String text) {
    long print = ((long) text.length() << Integer.SIZE) + text.hashCode();
    numbers.putIfAbsent(print, numbers.size() + 1);
    return "program-" + numbers.get(print) + ".cl";
  }

  /** The source under the name of the file that {@code -s} names, if it is that file's text. */
  private static Optional<SourceFile> wholeFile(CompileRequest request) {
    Optional<Path> named =
        BuildOptions.parse(request.options())
            .sourcePath()
            .flatMap(written -> HostPaths.find(written, request.workingDirectory()))
            .filter(Files::isRegularFile);
    return named.flatMap(file -> copyOf(file, request.source()));
  }
}
