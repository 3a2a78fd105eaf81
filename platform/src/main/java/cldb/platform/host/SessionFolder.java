package cldb.platform.host;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import cldb.platform.files.FileErrors;
import cldb.platform.system.PrivateFolder;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  /** The whole path of a socket has room for about a hundred bytes. */
  private static final Pattern NAME = Pattern.compile("[\\w.-]{1,48}");

  private final PrivateFolder folder;

  /** Where the driver lies: elsewhere only if no library can be loaded from the folder. */
  private PrivateFolder libraries;

  private Optional<Janitor> janitor = Optional.empty();

  private SessionFolder(PrivateFolder folder) {
    this.folder = folder;
    this.libraries = folder;
  }

  /** A folder for a host that this process starts. */
  static SessionFolder create() throws HostException {
    return new SessionFolder(PrivateFolder.fresh()).fill();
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
        PrivateFolder.named("cldb-attach-" + System.getProperty("user.name") + "-" + name));
  }

  /** Removes what was left by processes that were killed together with their janitors. */
  static void removeAbandoned() {
    for (PrivateFolder orphan : PrivateFolder.orphans()) {
      SessionFolder left = new SessionFolder(orphan);
      if (left.isAbandoned()) {
        left.close();
      }
    }
  }

  /** Where a {@link TerminalHost} is described. */
  Path command() {
    return folder.path().resolve(COMMAND);
  }

  /** Where a {@link TerminalLauncher} leaves the id of its process. */
  Path launcherPid() {
    return folder.path().resolve(LAUNCHER);
  }

  Path socket() {
    return folder.path().resolve(SOCKET);
  }

  /** Makes cldb the platform that the ICD loader finds, and that the host chooses. */
  void announceIn(Map<String, String> environment) {
    environment.put("CLDB_SESSION", folder.path().toString());
    environment.put("OCL_ICD_VENDORS", folder.path() + "/");
    environment.remove("OCL_ICD_FILENAMES");
    // The loader in PyOpenCL's wheel adds drivers of its own, which sorting could put first.
    environment.put("OCL_ICD_PLATFORM_SORT", "none");
    // These choose among the machine's own platforms, by number or by name.
    environment.remove("OCL_ICD_DEFAULT_PLATFORM");
    environment.replace("PYOPENCL_CTX", "0");
    environment.replace("PYOPENCL_TEST", "0");
  }

  /** Whether the folder exists. One that somebody else could have prepared is refused. */
  boolean exists() throws HostException {
    boolean exists = Files.exists(folder.path(), NOFOLLOW_LINKS);
    if (exists && !folder.isPrivate()) {
      throw new HostException(
          folder.path() + " is not a folder of yours alone; remove it, or attach by another name");
    }
    return exists;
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
      if (!folder.create().allowsLibraries()) {
        libraries = PrivateFolder.createForLibraries();
      }
      janitor = Janitor.watch(List.of(folder.path(), libraries.path()));
      Path library = libraries.path().resolve(DRIVER);
      Files.copy(driver, library);
      Files.writeString(folder.path().resolve(VENDOR), library + "\n");
      return this;
    } catch (IOException e) {
      if (!(e instanceof FileAlreadyExistsException)) {
        close();
      }
      throw new HostException(
          "cannot put cldb's driver into " + folder.path() + ": " + FileErrors.reason(e), e);
    }
  }

  @Override
  public void close() {
    libraries.close();
    folder.close();
    janitor.ifPresent(Janitor::dismiss);
  }
}
