package cldb.platform.system;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A temporary folder that is open to its user alone. Closing it removes it with all it holds. */
public record PrivateFolder(Path path) implements AutoCloseable {
  private static final String PREFIX = "cldb-host-";
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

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

  /** The folders that this user's dead processes have left. */
  public static List<PrivateFolder> orphans() {
    var orphans = new ArrayList<PrivateFolder>();
    for (Path place : places()) {
      try (DirectoryStream<Path> paths = Files.newDirectoryStream(place, PREFIX + "*")) {
        for (Path path : paths) {
          String pid = path.getFileName().toString().split("-", -1)[2];
          var folder = new PrivateFolder(path);
          if (!Files.exists(Path.of("/proc", pid)) && folder.isPrivate()) {
            orphans.add(folder);
          }
        }
      } catch (IOException _) {
        // No folder can have been made there either.
      }
    }
    return orphans;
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
    Files.createDirectory(path, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    return this;
  }

  /** Whether the folder exists, and nobody else can have put anything into it. */
  public boolean isPrivate() {
    try {
      return Files.getPosixFilePermissions(path, NOFOLLOW_LINKS).equals(OWNER_ONLY)
          && Files.getOwner(path, NOFOLLOW_LINKS).equals(Files.getOwner(Path.of("/proc/self")));
    } catch (IOException _) {
      return false;
    }
  }

  /** False on a file system that is mounted {@code noexec}. */
  public boolean allowsLibraries() throws IOException {
    Path probe = Files.createFile(path.resolve("probe"));
    try {
      return probe.toFile().setExecutable(true) && Files.isExecutable(probe);
    } finally {
      Files.delete(probe);
    }
  }

  @Override
  public void close() {
    remove(path.toFile());
  }

  /** What cannot be removed stays for the process that finds it among the {@link #orphans}. */
  private static void remove(File file) {
    if (!file.delete() && !Files.isSymbolicLink(file.toPath())) {
      for (File inner : Objects.requireNonNullElse(file.listFiles(), new File[0])) {
        remove(inner);
      }
      file.delete();
    }
  }
}
