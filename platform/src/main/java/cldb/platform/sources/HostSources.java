package cldb.platform.sources;

import cldb.frontend.options.HostPaths;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The host's own sources that may hold a text which it has built: those on its stack at the build,
 * what they include or import, and the kernel files that they name.
 */
public final class HostSources {
  private static final Pattern KERNEL_FILE =
      Pattern.compile("[\"']([^\"'\\n]{1,1000}\\.cl(\\.\\w{1,8})?)[\"']");
  private static final Pattern INCLUDED =
      Pattern.compile("#[ \\t]*include[ \\t]*\"([^\"\\n]{1,1000})\"");
  private static final Pattern IMPORTED =
      Pattern.compile("(?m)^[ \\t]*(?:from|import) +\\.*(\\w[\\w.]{0,200})");
  private static final Pattern CLASS = Pattern.compile("\\b([A-Z]\\w{0,200})\\.\\w");
  private static final int MOST = 64;

  private HostSources() {}

  /** Says which files of the host's have built a text. They are asked for only when needed. */
  public static void builtBy(SourceFile built, Supplier<List<Path>> callers) {
    if (built.origins() instanceof LazyOrigins origins) {
      origins.builtBy(callers);
    }
  }

  /** A name counts from the working directory, or from the folder of the source that has it. */
  static List<Path> around(List<Path> callers, Path workingDirectory) {
    Set<Path> found = new LinkedHashSet<>();
    for (Path caller : callers) {
      namesIn(caller)
          .distinct()
          .limit(4L * MOST)
          .flatMap(
              name ->
                  Stream.of(workingDirectory, caller.resolveSibling(""))
                      .flatMap(folder -> HostPaths.find(name, folder).stream()))
          .forEach(found::add);
    }
    return Stream.concat(callers.stream(), found.stream()).distinct().limit(MOST).toList();
  }

  private static Stream<String> namesIn(Path source) {
    String text;
    try {
      text = Files.isRegularFile(source) ? SourceFile.read(source).text() : "";
    } catch (IOException _) {
      return Stream.empty(); // the text is then shown without its file
    }
    String name = source.toString();
    Stream<String> neighbours =
        name.endsWith(".py")
            ? firstGroups(IMPORTED, text).map(module -> module.replace('.', '/') + ".py")
            : name.endsWith(".java")
                ? firstGroups(CLASS, text).map(type -> type + ".java")
                : firstGroups(INCLUDED, text);
    return Stream.concat(firstGroups(KERNEL_FILE, text), neighbours);
  }

  private static Stream<String> firstGroups(Pattern pattern, String text) {
    return pattern.matcher(text).results().map((MatchResult found) -> found.group(1));
  }
}
