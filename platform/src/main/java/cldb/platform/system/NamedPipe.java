package cldb.platform.system;

import static cldb.platform.system.Win32.KERNEL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.ConnectException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.ClosedChannelException;

/**
 * One end of a named pipe. Its transfers are overlapped, because only those can be cancelled
 * without a race when another thread closes it.
 */
final class NamedPipe implements ByteChannel {
  private static final int BUFFER_BYTES = 128 << 10;
  private static final int OVERLAPPED = 0x4000_0000;
  private static final int DUPLEX = 3;
  private static final int FIRST_INSTANCE = 0x8_0000;
  private static final int REJECT_REMOTE_CLIENTS = 8;
  private static final int UNLIMITED_INSTANCES = 255;
  private static final int READ_AND_WRITE = 0xC000_0000;
  private static final int OPEN_EXISTING = 3;
  private static final int SERVER_CANNOT_IMPERSONATE = 0x11_0000;
  private static final int BUSY_PATIENCE_MS = 1000;

  private static final int NOT_FOUND = 2;
  private static final int BROKEN = 109;
  private static final int BUSY = 231;
  private static final int CLIENT_HAS_LEFT = 232;
  private static final int CONNECTED = 535;
  private static final int PENDING = 997;

  private final long pipe;
  private final long event;
  private final MemorySegment overlapped = Win32.words(4);
  private final MemorySegment transferred = Win32.words(1);
  private final MemorySegment buffer = Arena.ofAuto().allocate(BUFFER_BYTES);
  private boolean closed;
  private boolean waiting;

  private NamedPipe(long pipe) throws IOException {
    this.pipe = pipe;
    event = KERNEL.open("CreateEventW", 0, 1, 0, 0);
    overlapped.setAtIndex(JAVA_LONG, 3, event);
  }

  /**
   * The server's end, which only this user can connect to. The first fails if the name is taken.
   */
  static NamedPipe create(String name, boolean isFirst) throws IOException {
    return new NamedPipe(
        KERNEL.open(
            "CreateNamedPipeW",
            name,
            DUPLEX | OVERLAPPED | (isFirst ? FIRST_INSTANCE : 0),
            REJECT_REMOTE_CLIENTS,
            UNLIMITED_INSTANCES,
            BUFFER_BYTES,
            BUFFER_BYTES,
            0,
            WindowsUser.alone()));
  }

  static NamedPipe connect(String name) throws IOException {
    int flags = OVERLAPPED | SERVER_CANNOT_IMPERSONATE;
    while (true) {
      long pipe =
          KERNEL.pointer("CreateFileW", name, READ_AND_WRITE, 0, 0, OPEN_EXISTING, flags, 0);
      if (pipe != Win32.INVALID_HANDLE) {
        return new NamedPipe(pipe);
      }
      switch (Win32.lastError()) {
        case BUSY -> KERNEL.call("WaitNamedPipeW", name, BUSY_PATIENCE_MS);
        case NOT_FOUND -> throw new ConnectException("nobody listens on " + name);
        default -> throw Win32.failure();
      }
    }
  }

  void awaitClient() throws IOException {
    int error = perform("ConnectNamedPipe", pipe, overlapped);
    if (error != 0 && error != CONNECTED && error != CLIENT_HAS_LEFT) {
      throw Win32.failure();
    }
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    int error =
        perform("ReadFile", pipe, buffer, Math.min(into.remaining(), BUFFER_BYTES), 0, overlapped);
    if (error == BROKEN) {
      return -1;
    }
    int count = count(error);
    into.put(buffer.asSlice(0, count).asByteBuffer());
    return count;
  }

  @Override
  public int write(ByteBuffer from) throws IOException {
    int size = Math.min(from.remaining(), BUFFER_BYTES);
    MemorySegment.copy(MemorySegment.ofBuffer(from), 0, buffer, 0, size);
    int count = count(perform("WriteFile", pipe, buffer, size, 0, overlapped));
    from.position(from.position() + count);
    return count;
  }

  private int count(int error) throws IOException {
    if (error != 0) {
      throw Win32.failure();
    }
    return transferred.get(JAVA_INT, 0);
  }

  /** Begins an operation, waits for its end, and returns its error code. */
  private int perform(String function, Object... arguments) throws ClosedChannelException {
    synchronized (this) {
      if (closed) {
        throw new ClosedChannelException();
      }
      if (KERNEL.call(function, arguments) == 0 && Win32.lastError() != PENDING) {
        return Win32.lastError();
      }
      waiting = true;
    }
    boolean succeeded = KERNEL.call("GetOverlappedResult", pipe, overlapped, transferred, 1) != 0;
    synchronized (this) {
      waiting = false;
      if (closed) {
        release();
        throw new ClosedChannelException();
      }
    }
    return succeeded ? 0 : Win32.lastError();
  }

  @Override
  public synchronized boolean isOpen() {
    return !closed;
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (waiting) {
      KERNEL.call("CancelIoEx", pipe, 0);
    } else {
      release();
    }
  }

  private void release() {
    Win32.close(pipe);
    Win32.close(event);
  }
}
