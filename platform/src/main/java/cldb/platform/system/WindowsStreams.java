package cldb.platform.system;

import static cldb.platform.system.Win32.KERNEL;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.lang.foreign.MemorySegment;

/**
 * The handles that a new process gets as its standard streams. Closing lets go of cldb's copies.
 */
final class WindowsStreams implements AutoCloseable {
  private static final int STANDARD_INPUT = -10;
  private static final long THIS_PROCESS = -1;
  private static final int SAME_ACCESS = 2;
  private static final int READ = 0x8000_0000;
  private static final int SHARE_ALL = 7;
  private static final int OPEN_EXISTING = 3;

  /** Input, output and error. One that this process lacks itself is 0. */
  final long[] handles = new long[3];

  /** What the process writes to each stream that is a pipe. */
  final InputStream[] pipes = {
    InputStream.nullInputStream(), InputStream.nullInputStream(), InputStream.nullInputStream()
  };

  /** Takes a stream that is inherited, input from a file, or output to a pipe. */
  void open(int stream, Redirect redirect) throws IOException {
    if (redirect.type() == Redirect.Type.INHERIT) {
      handles[stream] = inheritable(KERNEL.pointer("GetStdHandle", STANDARD_INPUT - stream));
      return;
    }
    long own;
    if (redirect.type() == Redirect.Type.READ) {
      own = KERNEL.open("CreateFileW", redirect.file(), READ, SHARE_ALL, 0, OPEN_EXISTING, 0, 0);
    } else {
      MemorySegment ends = Win32.words(2);
      KERNEL.require("CreatePipe", ends, ends.asSlice(Long.BYTES), 0, 0);
      pipes[stream] = new PipeInput(ends.getAtIndex(JAVA_LONG, 0));
      own = ends.getAtIndex(JAVA_LONG, 1);
    }
    handles[stream] = inheritable(own);
    Win32.close(own);
  }

  private static long inheritable(long handle) {
    MemorySegment copy = Win32.words(1);
    if (handle != Win32.INVALID_HANDLE) {
      KERNEL.call("DuplicateHandle", THIS_PROCESS, handle, THIS_PROCESS, copy, 0, 1, SAME_ACCESS);
    }
    return copy.get(JAVA_LONG, 0);
  }

  @Override
  public void close() {
    for (long handle : handles) {
      Win32.close(handle);
    }
  }

  private static final class PipeInput extends InputStream {
    private final MemorySegment buffer = Win32.words(1024);
    private final MemorySegment count = Win32.words(1);
    private long pipe;

    PipeInput(long pipe) {
      this.pipe = pipe;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public synchronized int read(byte[] into, int offset, int length) {
      int size = 0;
      // A write of no bytes arrives as a read of none.
      while (size == 0 && length > 0) {
        long room = Math.min(length, buffer.byteSize());
        if (KERNEL.call("ReadFile", pipe, buffer, room, count, 0) == 0) {
          return -1;
        }
        size = count.get(JAVA_INT, 0);
      }
      MemorySegment.copy(buffer, JAVA_BYTE, 0, into, offset, size);
      return size;
    }

    @Override
    public synchronized void close() {
      Win32.close(pipe);
      pipe = 0;
    }
  }
}
