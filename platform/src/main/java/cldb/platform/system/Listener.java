package cldb.platform.system;

import java.io.IOException;
import java.nio.channels.ByteChannel;

/** Takes connections. Closing it, or one of them, wakes a thread that waits there. */
public interface Listener extends AutoCloseable {
  /** Waits for the next connection, which is for one thread at a time. */
  ByteChannel accept() throws IOException;

  @Override
  void close();
}
