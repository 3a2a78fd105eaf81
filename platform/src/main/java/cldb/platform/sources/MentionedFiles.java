package cldb.platform.sources;

import cldb.frontend.options.HostPaths;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kernel files that the host's own source names in its strings, and so has probably read. */
public final class MentionedFiles {
  private static final Pattern QUOTED = Pattern.compile("[\"']([^\"'\\n]{1,1000}\\.cl)[\"']");
  private static final int MOST = 64;

  private MentionedFiles() {}

  /** Says which file of the host's has built a text. That is asked only when a place is needed. */
  public static void builtBy(SourceFile built, Supplier<Optional<Path>> hostSource) {
    if (built.origins() instanceof LazyOrigins origins) {
      origins.builtBy(hostSource);
    }
  }

  /** A name counts from the working directory, or from the folder of the host's source. */
  static List<Path> in(Path hostSource, Path workingDirectory) {
    try {
      if (!Files.isRegularFile(hostSource)) {
        return List.of();
      }
      return QUOTED
          .matcher(SourceFile.read(hostSource).text())
          .results()
          .map(found -> found.group(1))
          .distinct()
          .limit(MOST)
          .flatMap(
              name ->
                  Stream.of(workingDirectory, hostSource.resolveSibling(""))
                      .flatMap(folder -> HostPaths.find(name, folder).stream()))
          .toList();
    } catch (IOException _) {
      return List.of(); // the text is then shown without its file
    }
  }
}
