package cldb.platform.system;

import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A temporary folder that is open to its user alone. Closing it removes it with all it holds. */
public record PrivateFolder(Path path) implements AutoCloseable {
  private static final String PREFIX = "cldb-host-";
  private static final Pattern OWN_NAME = Pattern.compile(PREFIX + "([0-9]{1,18})-.*");
  private static final FolderSupport SYSTEM = OperatingSystem.CURRENT.folders();

  /** The folder of this name among the temporary files. It need not exist. */
  public static PrivateFolder named(String name) {
    return new PrivateFolder(temporary().resolve(name));
  }

  /** A folder that is this process's own, and does not exist yet. */
  public static PrivateFolder fresh() {
    return freshIn(temporary());
  }

  /** Makes a folder from which libraries can be loaded, in the first place that allows it. */
  public static PrivateFolder createForLibraries() throws IOException {
    var refusals = new ArrayList<String>();
    for (Path place : places()) {
      PrivateFolder folder = freshIn(place);
      try {
        if (folder.create().allowsLibraries()) {
          return folder;
        }
        refusals.add(place + " is mounted noexec");
      } catch (IOException _) {
        refusals.add(place + " cannot be written");
      }
      folder.close();
    }
    throw new IOException(
        "there is no folder to load a library from ("
            + String.join(", ", refusals)
            + "); name one in TMPDIR");
  }

  /** Removes the folders that this user's dead processes have left. */
  public static void removeOrphans() {
    for (Path place : places()) {
      try (DirectoryStream<Path> paths = Files.newDirectoryStream(place, PREFIX + "*")) {
        for (Path path : paths) {
          Matcher name = OWN_NAME.matcher(path.getFileName().toString());
          var folder = new PrivateFolder(path);
          // A process of another container has no id here, but still listens.
          if (name.matches()
              && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
              && folder.isPrivate()
              && !folder.hasListener()) {
            folder.close();
          }
        }
      } catch (IOException _) {
        // No folder can have been made there either.
      }
    }
  }

  private static PrivateFolder freshIn(Path place) {
    long pid = ProcessHandle.current().pid();
    return new PrivateFolder(
        place.resolve(PREFIX + pid + "-" + Long.toHexString(System.nanoTime())));
  }

  private static Path temporary() {
    return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
  }

  private static List<Path> places() {
    Stream<Path> others =
        Stream.of("TMPDIR", "XDG_RUNTIME_DIR", "XDG_CACHE_HOME", "HOME")
            .map(System::getenv)
            .filter(Objects::nonNull)
            .map(Path::of)
            .filter(Path::isAbsolute);
    return Stream.concat(Stream.of(temporary()), others).distinct().toList();
  }

  /** Makes the folder, which must not exist. */
  public PrivateFolder create() throws IOException {
    SYSTEM.createPrivate(path);
    return this;
  }

  /** Whether the folder exists, and nobody else can have put anything into it. */
  public boolean isPrivate() {
    return SYSTEM.isPrivate(path);
  }

  /** False on a file system that is mounted {@code noexec}. */
  public boolean allowsLibraries() throws IOException {
    return SYSTEM.allowsLibraries(path);
  }

  /** Where the folder's owner listens for connections. */
  public Path address() {
    return path.resolve("socket");
  }

  /** Whether somebody listens there. */
  public boolean hasListener() {
    try {
      SYSTEM.connect(address()).close();
      return true;
    } catch (IOException e) {
      return !(e instanceof ConnectException) && Files.exists(address());
    }
  }

  @Override
  public void close() {
    remove(path.toFile());
  }

  /** What cannot be removed stays for {@link #removeOrphans}. */
  private static void remove(File file) {
    if (!file.delete() && !Files.isSymbolicLink(file.toPath())) {
      for (File inner : Objects.requireNonNullElse(file.listFiles(), new File[0])) {
        remove(inner);
      }
      file.delete();
    }
  }
}
