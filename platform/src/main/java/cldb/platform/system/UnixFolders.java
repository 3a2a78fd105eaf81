package cldb.platform.system;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A folder is private by its mode, and a channel is a Unix socket in it. */
final class UnixFolders implements FolderSupport {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  @Override
  public Path state() {
    String home =
        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    String state = System.getenv("XDG_STATE_HOME");
    return state == null || state.isEmpty()
        ? Path.of(home, ".local", "state", "cldb")
        : Path.of(state, "cldb");
  }

  @Override
  public void createPrivate(Path folder) throws IOException {
    Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
  }

  @Override
  public boolean isPrivate(Path folder) {
    try {
      return Files.getPosixFilePermissions(folder, NOFOLLOW_LINKS).equals(OWNER_ONLY)
          && Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(Path.of("/proc/self")));
    } catch (IOException _) {
      return false;
    }
  }

  /** No file is executable on a file system that is mounted {@code noexec}. */
  @Override
  public boolean allowsLibraries(Path folder) throws IOException {
    Path probe = Files.createFile(folder.resolve("probe"));
    try {
      return probe.toFile().setExecutable(true) && Files.isExecutable(probe);
    } finally {
      Files.delete(probe);
    }
  }

  @Override
  public Listener listen(Path address) throws IOException {
    var listener = new SocketListener(ServerSocketChannel.open(StandardProtocolFamily.UNIX));
    try {
      listener.socket.bind(UnixDomainSocketAddress.of(address));
    } catch (IOException e) {
      listener.close();
      throw e;
    }
    return listener;
  }

  @Override
  public ByteChannel connect(Path address) throws IOException {
    return SocketChannel.open(UnixDomainSocketAddress.of(address));
  }

  @Override
  public Runnable removeAfterCrash(List<Path> folders) {
    Optional<Janitor> janitor = Janitor.watch(folders);
    return () -> janitor.ifPresent(Janitor::dismiss);
  }

  private record SocketListener(ServerSocketChannel socket) implements Listener {
    @Override
    public ByteChannel accept() throws IOException {
      return new EagerSocket(socket.accept());
    }

    @Override
    public void close() {
      try {
        socket.close();
      } catch (IOException _) {
        // The descriptor is released even so.
      }
    }
  }
}
