package cldb.platform.system;

import java.io.IOException;
import java.nio.channels.ByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.List;

/**
 * A folder is private by its access list, and a channel is a named pipe that a file in it names.
 */
final class WindowsFolders implements FolderSupport {
  private static final int ALREADY_EXISTS = 183;

  @Override
  public Path state() {
    String data = System.getenv("LOCALAPPDATA");
    return data == null
        ? Path.of(System.getProperty("user.home"), "AppData", "Local", "cldb")
        : Path.of(data, "cldb");
  }

  @Override
  public void createPrivate(Path folder) throws IOException {
    if (Win32.KERNEL.call("CreateDirectoryW", folder, WindowsUser.alone()) == 0) {
      throw Win32.lastError() == ALREADY_EXISTS
          ? new FileAlreadyExistsException(folder.toString())
          : Win32.failure();
    }
  }

  @Override
  public boolean isPrivate(Path folder) {
    try {
      return WindowsUser.owns(folder);
    } catch (IOException _) {
      return false;
    }
  }

  @Override
  public boolean allowsLibraries(Path folder) {
    return true;
  }

  @Override
  public Listener listen(Path address) throws IOException {
    return new PipeListener(address);
  }

  @Override
  public ByteChannel connect(Path address) throws IOException {
    return PipeListener.connect(address);
  }

  /**
   * A library cannot be removed while it is loaded, so the folders are left to the next session.
   */
  @Override
  public Runnable removeAfterCrash(List<Path> folders) {
    return () -> {};
  }
}
