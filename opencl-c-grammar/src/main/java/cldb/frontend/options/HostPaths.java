package cldb.frontend.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.frontend.source.ByteText;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds files by paths that were written for Windows. */
public final class HostPaths {
  private static final boolean HAS_DRIVES = File.separatorChar == '\\';

  private HostPaths() {}

  /** A stored absolute path, which may come from another system, as this one writes it. */
  public static String restored(String stored) {
    if (HAS_DRIVES) {
      return stored.startsWith("/") ? new File(stored).getAbsolutePath() : stored;
    }
    return stored.startsWith("\\\\") || startsWithDrive(stored)
        ? new File(driveAsFolder(stored).replace('\\', '/')).getPath()
        : stored;
  }

  /** On a system without drives, the stored files of drive C lie in {@code /C}. */
  public static String driveAsFolder(String written) {
    return !HAS_DRIVES && startsWithDrive(written)
        ? "/" + Character.toUpperCase(written.charAt(0)) + written.substring(2)
        : written;
  }

  private static boolean startsWithDrive(String path) {
    return (path.startsWith(":\\", 1) || path.startsWith(":/", 1))
        && Character.isLetter(path.charAt(0));
  }

  /**
   * The existing file or folder that {@code written} names, from {@code directory}. It may use
   * backslashes, single or doubled, and differ in letter case.
   */
  public static Optional<Path> find(String written, Path directory) {
    Path wanted;
    try {
      wanted = directory.toAbsolutePath().resolve(readable(written).replace('\\', '/'));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
    return findIgnoringCase(wanted).map(Path::normalize);
  }

  /**
   * A name that is not UTF-8 is in the system's code page, in which Windows programs get theirs.
   */
  static String readable(String written) {
    if (UTF_8.newEncoder().canEncode(written)) {
      return written;
    }
    String name = System.getProperty("cldb.host.encoding", System.getProperty("native.encoding"));
    Charset codePage = Charset.forName(name, UTF_8);
    return codePage.equals(UTF_8) ? written : new String(ByteText.encode(written), codePage);
  }

  private static Optional<Path> findIgnoringCase(Path wanted) {
    Path found = wanted.getRoot();
    for (Path name : wanted) {
      Path exact = Objects.requireNonNull(found).resolve(name);
      found = Files.exists(exact) ? exact : entryIgnoringCase(found, name.toString());
      if (found == null) {
        break;
      }
    }
    return Optional.ofNullable(found);
  }

  private static @Nullable Path entryIgnoringCase(Path folder, String name) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> String.valueOf(entry.getFileName()).equalsIgnoreCase(name))
          .min(Comparator.naturalOrder())
          .orElse(null);
    } catch (IOException | UncheckedIOException e) {
      return null;
    }
  }
}
