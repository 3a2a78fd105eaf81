package cldb.platform.sources;

import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.HostPaths;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Names the texts that one host builds. The same text keeps its name. Safe for any thread. */
public final class SourceNames {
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
    return new CompileRequest(
        source,
        request.options(),
        request.workingDirectory(),
        request.headers(),
        request.storedFiles(),
        request.profile());
  }

  /** Lets reports name a file that a debugger has found a built text in. */
  public static void suggest(SourceFile built, Path file) {
    if (built.origins() instanceof LazyOrigins origins) {
      origins.suggest(file);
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
    try {
      return named.isEmpty()
          ? Optional.empty()
          : request.source().asCopyOf(SourceFile.read(named.get()));
    } catch (IOException _) {
      return Optional.empty(); // -s is never needed, so the build goes on
    }
  }
}
