package cldb.platform.host;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The folder, open to its user alone, that holds a session's socket, the driver, and the file by
 * which the ICD loader finds the driver.
 */
final class SessionFolder implements AutoCloseable {
  private static final String SOCKET = "socket";
  private static final String DRIVER = "libcldb-icd.so";
  private static final String VENDOR = "cldb.icd";
  private static final String COMMAND = "command.json";
  private static final String LAUNCHER = "launcher.pid";
  private static final String STARTED = "cldb-host-";
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  /** The whole path of a socket has room for about a hundred bytes. */
  private static final Pattern NAME = Pattern.compile("[\\w.-]{1,48}");

  private final Path folder;
  private Optional<Janitor> janitor = Optional.empty();

  private SessionFolder(Path folder) {
    this.folder = folder;
  }

  /** A folder for a host that this process starts. */
  static SessionFolder create() throws HostException {
    Path folder =
        temporary()
            .resolve(
                STARTED
                    + ProcessHandle.current().pid()
                    + "-"
                    + Long.toHexString(System.nanoTime()));
    return new SessionFolder(folder).fill();
  }

  /** The folder on which hosts attach by this name. */
  static SessionFolder create(String name) throws HostException {
    SessionFolder named = named(name);
    if (named.exists()) {
      if (!named.isAbandoned()) {
        throw new HostException(
            "another debugger is already waiting for hosts on the name '" + name + "'");
      }
      named.close();
    }
    return named.fill();
  }

  /** Where a debugger that listens on this name has its folder. */
  static SessionFolder named(String name) throws HostException {
    if (!NAME.matcher(name).matches()) {
      throw new HostException(
          "'"
              + name
              + "' cannot be a name to attach by: use 1 to 48 letters, digits, '_', '.' and '-'");
    }
    return new SessionFolder(
        temporary().resolve("cldb-attach-" + System.getProperty("user.name") + "-" + name));
  }

  /** Removes what was left by processes that were killed together with their janitors. */
  static void removeAbandoned() {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(temporary(), STARTED + "*")) {
      for (Path folder : folders) {
        String pid = folder.getFileName().toString().split("-", -1)[2];
        SessionFolder left = new SessionFolder(folder);
        if (!Files.exists(Path.of("/proc", pid)) && left.isOurs() && left.isAbandoned()) {
          left.close();
        }
      }
    } catch (IOException _) {
      // The next session tries again.
    }
  }

  private static Path temporary() {
    return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
  }

  /** Where a {@link TerminalHost} is described. */
  Path command() {
    return folder.resolve(COMMAND);
  }

  /** Where a {@link TerminalLauncher} leaves the id of its process. */
  Path launcherPid() {
    return folder.resolve(LAUNCHER);
  }

  Path socket() {
    return folder.resolve(SOCKET);
  }

  /** Makes cldb the only platform that the ICD loader finds. */
  void announceIn(Map<String, String> environment) {
    environment.put("CLDB_SESSION", folder.toString());
    environment.put("OCL_ICD_VENDORS", folder + "/");
    environment.remove("OCL_ICD_FILENAMES");
  }

  /** Whether the folder exists. One that somebody else could have prepared is refused. */
  boolean exists() throws HostException {
    boolean exists = Files.exists(folder, NOFOLLOW_LINKS);
    if (exists && !isOurs()) {
      throw new HostException(
          folder + " is not a folder of yours alone; remove it, or attach by another name");
    }
    return exists;
  }

  private boolean isOurs() {
    try {
      return Files.getPosixFilePermissions(folder, NOFOLLOW_LINKS).equals(OWNER_ONLY)
          && Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(Path.of("/proc/self")));
    } catch (IOException _) {
      return false;
    }
  }

  private boolean isAbandoned() {
    try {
      SocketChannel.open(UnixDomainSocketAddress.of(socket())).close();
      return false;
    } catch (IOException e) {
      return e instanceof ConnectException || !Files.exists(socket());
    }
  }

  private SessionFolder fill() throws HostException {
    try (InputStream driver = SessionFolder.class.getResourceAsStream(DRIVER)) {
      if (driver == null || !System.getProperty("os.name").equals("Linux")) {
        throw new HostException(
            "this cldb has no driver for host programs, which run on 64-bit Linux only; a lone"
                + " kernel runs from a launch file");
      }
      Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
      janitor = Janitor.watch(folder);
      Files.copy(driver, folder.resolve(DRIVER));
      Files.writeString(folder.resolve(VENDOR), folder.resolve(DRIVER) + "\n");
      return this;
    } catch (IOException e) {
      if (!(e instanceof FileAlreadyExistsException)) {
        close();
      }
      throw new HostException(
          "cannot put cldb's driver into " + folder + ": " + FileErrors.reason(e), e);
    }
  }

  @Override
  public void close() {
    try {
      for (String file : List.of(SOCKET, VENDOR, DRIVER, COMMAND, LAUNCHER)) {
        Files.deleteIfExists(folder.resolve(file));
      }
      Files.deleteIfExists(folder);
    } catch (IOException _) {
      // Someone has put files of their own into it, which are theirs to remove.
    }
    janitor.ifPresent(Janitor::dismiss);
  }
}
