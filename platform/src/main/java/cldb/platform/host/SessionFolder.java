package cldb.platform.host;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import cldb.platform.files.FileErrors;
import cldb.platform.system.HostSupport;
import cldb.platform.system.OperatingSystem;
import cldb.platform.system.PrivateFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The folder, open to its user alone, that holds a session's socket, the driver, and the file by
 * which the ICD loader finds the driver.
 */
final class SessionFolder implements AutoCloseable {
  private static final HostSupport SYSTEM = OperatingSystem.CURRENT.hosts();
  private static final String COMMAND = "command.json";
  private static final String LAUNCHER = "launcher.pid";

  /** The whole path of a socket has room for about a hundred bytes. */
  private static final Pattern NAME = Pattern.compile("[\\w.-]{1,48}");

  private final PrivateFolder folder;

  /** Where the driver lies: elsewhere only if no library can be loaded from the folder. */
  private PrivateFolder libraries;

  private Runnable dismissJanitor = () -> {};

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
      if (named.folder.hasListener()) {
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
    PrivateFolder.removeOrphans();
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
    return folder.address();
  }

  Path path() {
    return folder.path();
  }

  /** Makes cldb the platform that the ICD loader finds, and that the host chooses. */
  void announceIn(Map<String, String> environment) {
    environment.put("CLDB_SESSION", folder.path().toString());
    SYSTEM.announce(folder.path(), environment);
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

  private SessionFolder fill() throws HostException {
    List<String> names =
        SYSTEM.driverFiles().stream()
            .filter(name -> SessionFolder.class.getResource(name) != null)
            .toList();
    if (names.isEmpty()) {
      throw new HostException(
          "this cldb has no driver for host programs on "
              + System.getProperty("os.name")
              + "; a lone kernel runs from a launch file");
    }
    try {
      if (!folder.create().allowsLibraries()) {
        libraries = PrivateFolder.createForLibraries();
      }
      dismissJanitor =
          OperatingSystem.CURRENT
              .folders()
              .removeAfterCrash(List.of(folder.path(), libraries.path()));
      var drivers = new ArrayList<Path>();
      for (String name : names) {
        drivers.add(unpack(name));
      }
      SYSTEM.register(folder.path(), drivers);
      return this;
    } catch (IOException e) {
      if (!(e instanceof FileAlreadyExistsException)) {
        close();
      }
      throw new HostException(
          "cannot put cldb's driver into " + folder.path() + ": " + FileErrors.reason(e), e);
    }
  }

  private Path unpack(String name) throws IOException {
    Path file = libraries.path().resolve(name);
    Files.createDirectories(file.getParent());
    try (InputStream driver = SessionFolder.class.getResourceAsStream(name)) {
      Files.copy(Objects.requireNonNull(driver), file);
    }
    return file;
  }

  @Override
  public void close() {
    libraries.close();
    folder.close();
    dismissJanitor.run();
  }
}
