package cldb.platform.system;

import java.io.IOException;
import java.nio.channels.ByteChannel;
import java.nio.file.Path;
import java.util.List;

/** Private folders, the channels that are reached through them, and their removal after a crash. */
public interface FolderSupport {
  /** Where cldb keeps what it remembers for this user. The folder need not exist. */
  Path state();

  /** Makes a folder that only this user can open. It must not exist. */
  void createPrivate(Path folder) throws IOException;

  /** Whether the folder exists, and nobody else can have put anything into it. */
  boolean isPrivate(Path folder);

  /** Whether libraries can be loaded from this folder, which the caller can write to. */
  boolean allowsLibraries(Path folder) throws IOException;

  /** Takes connections of this user's processes. The address is a new file in a private folder. */
  Listener listen(Path address) throws IOException;

  /** Throws a {@link java.net.ConnectException} if the address is there and its listener gone. */
  ByteChannel connect(Path address) throws IOException;

  /** Has the folders removed at once should this process be killed, until the result is run. */
  Runnable removeAfterCrash(List<Path> folders);
}
