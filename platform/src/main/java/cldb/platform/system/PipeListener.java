package cldb.platform.system;

import java.io.IOException;
import java.nio.channels.ByteChannel;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Listens on a named pipe. All users share the names of pipes, so each listener makes up its own,
 * and writes it into the file that is its address.
 */
final class PipeListener implements Listener {
  private final String name =
      "\\\\.\\pipe\\cldb-" + ProcessHandle.current().pid() + "-" + System.nanoTime();

  /** One instance is always waiting, or a client would take the listener for gone. */
  private NamedPipe next;

  PipeListener(Path address) throws IOException {
    next = NamedPipe.create(name, true);
    try {
      Path draft = Files.writeString(address.resolveSibling(address.getFileName() + ".new"), name);
      Files.move(draft, address, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      next.close();
      throw e;
    }
  }

  static ByteChannel connect(Path address) throws IOException {
    return NamedPipe.connect(Files.readString(address));
  }

  @Override
  public ByteChannel accept() throws IOException {
    NamedPipe accepted = next();
    accepted.awaitClient();
    synchronized (this) {
      if (!accepted.isOpen()) {
        throw new ClosedChannelException();
      }
      next = NamedPipe.create(name, false);
    }
    return accepted;
  }

  private synchronized NamedPipe next() {
    return next;
  }

  @Override
  public synchronized void close() {
    next.close();
  }
}
