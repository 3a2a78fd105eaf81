package cldb.platform.system;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/**
 * A socket whose reader stays awake for a moment. In a burst of calls, the next one comes sooner
 * than a sleeping thread wakes.
 */
final class EagerSocket implements ByteChannel {
  private static final long SPIN_NANOS = 100_000;

  private final SocketChannel socket;
  private final InputStream arrived;
  private boolean inBurst;

  EagerSocket(SocketChannel socket) {
    this.socket = socket;
    this.arrived = Channels.newInputStream(socket);
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // The writer may need this very core.
  public int read(ByteBuffer into) throws IOException {
    long end = System.nanoTime() + SPIN_NANOS;
    while (inBurst && arrived.available() == 0 && System.nanoTime() - end < 0) {
      Thread.yield();
    }
    int count = socket.read(into);
    inBurst = System.nanoTime() - end < 0;
    return count;
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    return socket.write(bytes);
  }

  @Override
  public boolean isOpen() {
    return socket.isOpen();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
