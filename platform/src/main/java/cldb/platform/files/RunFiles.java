package cldb.platform.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The files that one run reads and writes, so that no output replaces an input or another output.
 */
public final class RunFiles {
  /** A host reads files that cldb never hears of. No output of cldb's is named like these. */
  private static final Pattern SOURCE_NAME =
      Pattern.compile("(?i).*\\.(cl|clh|ocl|sim|h|hpp|c|cc|cpp|py|rs|java|cldb\\.json)");

  /** Linux gives up after as many. */
  private static final int MAX_LINKS = 40;

  private record Use(Path file, String what) {}

  private final List<Use> uses = new ArrayList<>();

  /** Notes an input; {@code what} completes "it is ...". */
  public void reads(Path file, String what) {
    uses.add(new Use(resolved(file), what));
  }

  /**
   * Notes an output file or folder, and says what it would destroy, if anything.
   *
   * @param what completes "it is ..."
   * @param except the {@code what} of an input that this output is meant to update
   */
  public Optional<String> writes(Path file, String what, String except) {
    Path target = resolved(file);
    if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
      return Optional.empty(); // such as /dev/null, which takes any number of writers
    }
    Optional<String> victim =
        uses.stream()
            .filter(use -> !use.what.equals(except))
            .filter(use -> use.file.startsWith(target) || isSame(use.file, target))
            .map(use -> (Files.isDirectory(target) ? "it holds " : "it is ") + use.what)
            .findFirst();
    if (victim.isEmpty()
        && Files.isRegularFile(target)
        && SOURCE_NAME.matcher(target.toString()).matches()) {
      victim = Optional.of("it is a source file");
    }
    uses.add(new Use(target, what));
    return victim.map(why -> "will not write " + file + ": " + why);
  }

  /** The same, for an output that may replace no input. */
  public Optional<String> writes(Path file, String what) {
    return writes(file, what, "");
  }

  /** Hard links, and names that differ in case where the file system ignores it. */
  private static boolean isSame(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException _) {
      return false;
    }
  }

  /** Follows links, also to files and folders that are not there yet. */
  private static Path resolved(Path file) {
    Path path = file.toAbsolutePath();
    try {
      for (int n = 0; n < MAX_LINKS && Files.isSymbolicLink(path); n++) {
        path = path.resolveSibling(Files.readSymbolicLink(path));
      }
      Path folder = path.getParent();
      return Files.exists(path) || folder == null
          ? path.toRealPath()
          : resolved(folder).resolve(path.getFileName()).normalize();
    } catch (IOException _) {
      return path;
    }
  }
}
